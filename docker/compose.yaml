name: inarow
services:
  inarow:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    ports:
      # IPv4 only. Docker would pass IPv6 through its proxy, and then every peer looks local.
      - "0.0.0.0:3333:3333"
      - "0.0.0.0:3380:3380"
    environment:
      # What friends are told to type: this machine's address, not the container's.
      INAROW_ADVERTISE: ${INAROW_ADVERTISE:-}
    volumes:
      - games:/data
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped
volumes:
  games:

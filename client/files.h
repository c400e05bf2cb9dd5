/* The client's side of `load` and `save`: the files themselves. The dialog knows what is in them.
 */
#ifndef CLIENT_FILES_H
#define CLIENT_FILES_H

#include "client/client.h"

/* Both use the dialog's path, and say how it went. */
void files_load(struct client *client, const struct request *options);
/* Unless it `may_replace` a file that exists, a person is asked first, and a script is refused. */
void files_save(struct client *client, bool may_replace);

#endif

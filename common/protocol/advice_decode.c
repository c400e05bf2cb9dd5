/* Reads a review or a hint from its JSON. */
#include "common/protocol/decoding.h"

static struct mistake read_mistake(const cJSON *item)
{
    return (struct mistake){
        .ply = (uint16_t)get_count(item, "ply", CELLS_MAX),
        .played = get_place(get(item, "played")),
        .better = get_place(item),
        .before = get_name(item, "before", proof_names),
        .after = get_name(item, "after", proof_names),
    };
}

static struct moment read_moment(const cJSON *item)
{
    const struct mistake move = read_mistake(item);
    const enum slip slip = get_name(item, "kind", slip_names);
    return (struct moment){move.ply, move.played, move.better,
                           slip == SLIP_COUNT ? SLIP_WEAK : slip,
                           cJSON_IsTrue(get(item, "proven"))};
}

bool advice_decode_review(const cJSON *root, struct review *review)
{
    *review =
        (struct review){.complete = cJSON_IsTrue(get(root, "complete")),
                        .turning_point = (uint16_t)get_count(root, "turning_point", CELLS_MAX),
                        .threat = (uint16_t)get_count(root, "threat", CELLS_MAX),
                        .no_way_out = cJSON_IsTrue(get(root, "no_way_out"))};
    const cJSON *mistakes = get(root, "mistakes"), *moments = get(root, "moments");
    const cJSON *chances = get(root, "chances"), *item;
    cJSON_ArrayForEach (item, mistakes)
        if (review->count < MISTAKES_MAX)
            review->mistakes[review->count++] = read_mistake(item);
    cJSON_ArrayForEach (item, moments)
        if (review->moment_count < MOMENTS_MAX)
            review->moments[review->moment_count++] = read_moment(item);
    cJSON_ArrayForEach (item, chances) {
        int64_t chance = 0;
        if (review->chance_count == CELLS_MAX || !json_integer(item, &chance))
            return false;
        review->chances[review->chance_count++] = (uint8_t)number_clamp(chance, 0, 100);
    }
    return cJSON_IsArray(moments);
}

struct hint advice_decode_hint(const cJSON *root)
{
    const enum motive motive = get_name(root, "reason", motive_names);
    return (struct hint){
        .place = get_place(root),
        .motive = motive == MOTIVE_COUNT ? MOTIVE_BEST : motive,
        .proof = get_name(root, "proof", proof_names),
        .win_in = (uint16_t)get_count(root, "win_in", CELLS_MAX),
        .makes = get_name(root, "makes", tactic_names),
        .stops = get_name(root, "stops", tactic_names),
    };
}

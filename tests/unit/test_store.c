/* What the store keeps, and what it refuses. */
#include <ctype.h>
#include <sodium.h>
#include <sys/stat.h>
#include <unistd.h>

#include "server/store/packing.h"
#include "tests/support/stored_lobby.h"

TEST(the_file_is_private_and_holds_no_token)
{
    struct stored_lobby *lobby = *state;
    struct stat status;
    stored_close(lobby);
    chmod(lobby->path, 0644);
    stored_reopen(lobby, 1000);
    fake_lobby_play(&lobby->fake, "A: name Findable\n"
                                  "A> play\n"
                                  "A< state token=$T");
    assert_true(stat(TEXT("%s-wal", lobby->path), &status) == 0 && (status.st_mode & 077) == 0);
    stored_close(lobby);
    assert_true(stat(lobby->path, &status) == 0 && (status.st_mode & 077) == 0);
    struct buffer bytes = scratch_read(lobby->path);
    assert_non_null(memmem(bytes.data, bytes.size, "Findable", 8));

    /* The file has the token's BLAKE2b hash, and no run of its secret part in either case. */
    char digits[TOKEN_SIZE];
    uint8_t hash[TOKEN_HASH_BYTES];
    size_t count = 0;
    for (const char *at = lobby->fake.variables.values['T' - 'A']; *at != '\0'; at++)
        if (*at != '-')
            digits[count++] = (char)toupper(*at);
    crypto_generichash(hash, sizeof hash, (const uint8_t *)digits, count, NULL, 0);
    assert_non_null(memmem(bytes.data, bytes.size, hash, sizeof hash));
    for (size_t i = 0; i < bytes.size; i++)
        bytes.data[i] = (char)toupper((unsigned char)bytes.data[i]);
    for (size_t start = CODE_LENGTH; start + 6 <= count; start++)
        assert_null(memmem(bytes.data, bytes.size, digits + start, 6));
    buffer_free(&bytes);
}

TEST(the_id_of_a_removed_game_is_not_used_again)
{
    struct stored_lobby *lobby = *state;
    for (int i = 0; i < 50; i++)
        fake_lobby_play(&lobby->fake, "A: host\n"
                                      "A: leave");
    stored_reopen(lobby, 1000);
    assert_true(store_archive(lobby->store)->last_id >= 50);
}

TEST(a_file_that_is_not_ours_to_change_is_refused_and_untouched)
{
    struct stored_lobby *lobby = *state;
    fake_lobby_play(&lobby->fake, "A: play");
    stored_check_refused(lobby, P_STORE_IN_USE);
    stored_close(lobby);
    struct buffer good = scratch_read(lobby->path);
    SQL(lobby->path, "UPDATE unfinished SET saved_game = substr(saved_game, 2)");
    stored_check_refused(lobby, P_STORE_DAMAGED);
    SQL(lobby->path, "PRAGMA user_version = 99");
    stored_check_refused(lobby, P_STORE_NEWER);
    scratch_write(lobby->path, good.data, good.size / 2);
    stored_check_refused(lobby, P_STORE_DAMAGED);
    memset(good.data + good.size - 4096, 0x55, 4096);
    scratch_write(lobby->path, good.data, good.size);
    stored_check_refused(lobby, P_STORE_DAMAGED);
    scratch_write(lobby->path, "my notes\n", 9);
    stored_check_refused(lobby, P_STORE_FOREIGN);
    unlink(lobby->path);
    SQL(lobby->path, "CREATE TABLE recipes (name)");
    stored_check_refused(lobby, P_STORE_FOREIGN);
    buffer_free(&good);
}

TEST(a_stored_name_opens_whatever_is_now_thought_of_it)
{
    struct stored_lobby *lobby = *state;
    fake_lobby_play(&lobby->fake, "A: name ab\n"
                                  "A> play\n"
                                  "A< state token=$T");
    stored_close(lobby);
    /* A lone combining accent has no width, so it would be refused as a new name. */
    SQL(lobby->path, "UPDATE unfinished SET saved_game = CAST("
                     "substr(saved_game, 1, instr(saved_game, x'11026162') + 1) || x'cc81' ||"
                     "substr(saved_game, instr(saved_game, x'11026162') + 4) AS BLOB)");
    stored_reopen(lobby, 1000);
    fake_lobby_play(&lobby->fake, "A> resume $T\n"
                                  "A< state players.X.name=\xcc\x81");
}

TEST(packed_bytes_that_are_cut_or_changed_are_never_trusted)
{
    uint16_t moves[100];
    int32_t clocks[COUNT_OF(moves)];
    char name[] = "Ada";
    for (size_t ply = 0; ply < COUNT_OF(moves); ply++) {
        moves[ply] = (uint16_t)(6 * ply);
        clocks[ply] = (int32_t)(70000 * ply);
    }
    const struct saved_game saved = {
        .id = 9,
        .series = 7,
        .status = STATUS_PLAYING,
        .winner = MARK_NONE,
        .settings = {.rules = {25, 25, 25, RULE_EXACT}, .level = LEVEL_NONE, .initial_ms = 9000},
        .reason = REASON_NONE,
        .computer = MARK_NONE,
        .rng = {UINT64_MAX},
        .seats = {{.name = name}, {.name = name}},
        .ply = COUNT_OF(moves),
        .moves = moves,
        .clocks = clocks};
    uint8_t bytes[PACKED_MAX];
    struct unpacked read;
    const size_t size = saved_game_pack(&saved, bytes);
    assert_true(saved_game_unpack(9, bytes, size, &read));
    assert_true(read.saved.series == 7 && read.saved.rng.state == UINT64_MAX);
    assert_memory_equal(read.moves, moves, sizeof moves);
    assert_memory_equal(read.clocks, clocks, sizeof clocks);
    /* A game that is cut off just before its moves is a game with no moves. */
    for (size_t cut = 0; cut < size; cut++)
        assert_true(!saved_game_unpack(9, bytes, cut, &read) || read.saved.ply == 0);
    for (size_t at = 0; at < size; at++) {
        char board[CELLS_MAX];
        bytes[at] ^= 0xff;
        if (saved_game_unpack(9, bytes, size, &read))
            assert_int_equal(
                rules_replay(&read.saved.settings.rules, read.moves, read.saved.ply, board).ply,
                read.saved.ply);
        bytes[at] ^= 0xff;
    }
}

static void run_scene(const char *scene)
{
    void *state = NULL;
    stored_set_up(&state);
    struct stored_lobby *lobby = state;
    fake_lobby_play(&lobby->fake, scene);
    stored_tear_down(&state);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STORE_TEST(the_file_is_private_and_holds_no_token),
        STORE_TEST(the_id_of_a_removed_game_is_not_used_again),
        STORE_TEST(a_file_that_is_not_ours_to_change_is_refused_and_untouched),
        STORE_TEST(a_stored_name_opens_whatever_is_now_thought_of_it),
        STORE_TEST(packed_bytes_that_are_cut_or_changed_are_never_trusted),
    };
    const int failed = cmocka_run_group_tests(tests, NULL, NULL);
    /* These depend much on what the store keeps, so they run on the real one too. */
    return failed + fake_lobby_run_scenes("tests/unit/scenes/keys.txt", run_scene) +
           fake_lobby_run_scenes("tests/unit/scenes/lasting.txt", run_scene) +
           fake_lobby_run_scenes("tests/unit/scenes/class.txt", run_scene) +
           fake_lobby_run_scenes("tests/unit/scenes/stored/*.txt", run_scene);
}

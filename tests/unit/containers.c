/* The containers of support/. */
#include "support/bitset.h"
#include "support/buffer.h"
#include "support/map.h"
#include "support/name.h"
#include "tests/harness/harness.h"

Test(containers, arena_memory_is_aligned_and_zeroed_after_a_reset)
{
    Arena arena = {0};
    memset(arena_reserve(&arena, 100), 0xff, 100);
    arena_reset(&arena);
    for (size_t size = 1; size < 100000; size *= 3) {
        char *memory = arena_allocate(&arena, size);
        cr_assert_eq((uintptr_t)memory % ARENA_ALIGNMENT, 0);
        cr_assert(memory[0] == 0 && memory[size - 1] == 0);
    }
    arena_free(&arena);
}

Test(containers, vector_can_push_its_own_item_while_it_grows)
{
    Vector(int) numbers = {0};
    vector_push(test_arena(), &numbers, 0);
    for (int i = 1; i < 1000; i++)
        vector_push(test_arena(), &numbers, vector_last(&numbers) + 1);
    int expected = 1000;
    for_each_reversed (number, &numbers)
        cr_assert_eq(*number, --expected);
    cr_assert_eq(expected, 0);
}

Test(containers, map_keeps_every_key_including_zero)
{
    Map map = {0};
    for (uint64_t i = 0; i < 5000; i++)
        map_place(test_arena(), &map, i << 40)->number = i + 1;
    for (uint64_t i = 0; i < 5000; i++)
        cr_assert_eq(map_get(&map, i << 40).number, i + 1);
    cr_assert_eq(map_get(&map, 1).number, 0);
}

Test(containers, bit_set_lists_its_members_across_words)
{
    static const uint32_t members[] = {0, 63, 64, 127, 199};
    BitSet set = bitset_create(test_arena(), 200);
    for (size_t i = 0; i < COUNT_OF(members); i++)
        cr_assert(bitset_add(&set, members[i]) && !bitset_add(&set, members[i]));
    size_t count = 0;
    for_each_bit (number, &set)
        cr_assert_eq(number, members[count++]);
    cr_assert_eq(count, COUNT_OF(members));
}

Test(containers, names_keep_their_identity_while_the_table_grows)
{
    NameTable table = {0};
    const Name *first = intern_string(&table, "name0");
    for (uint32_t i = 0; i < 20000; i++)
        cr_assert_eq(intern_string(&table, text_of("name%u", i))->index, i);
    cr_assert_eq(intern(&table, "name01", 5), first);
    name_table_free(&table);
}

/* Stored IR holds these hashes, as its checksum and in the types of checked calls. */
Test(containers, hash_is_that_of_the_release_at_every_length)
{
    static const char text[] = "\377a\200bcdefghijklmnopq";
    for (size_t length = 0; length < sizeof text; length++) {
        uint64_t hash = length, word;
        size_t done = 0;
        for (; done + sizeof word <= length; done += sizeof word) {
            memcpy(&word, text + done, sizeof word);
            hash = hash_combine(hash, word);
        }
        for (word = 1; done < length; done++)
            word = word << 8 | (unsigned char)text[done];
        cr_assert_eq(hash_bytes(text, length), hash_combine(hash, word));
    }
}

Test(containers, buffer_prints_extremes_and_quotes_any_byte)
{
    Buffer buffer = {0};
    buffer_integer(&buffer, INT64_MIN);
    buffer_quoted(&buffer, "a\"\\\n\377", 6);
    cr_assert_str_eq(buffer_text(&buffer), "-9223372036854775808\"a\\\"\\\\\\012\\377\\000\"");
    buffer_free(&buffer);
}

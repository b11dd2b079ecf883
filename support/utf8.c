/* Encoding, decoding and measuring characters. */
#include "support/utf8.h"

/* The least code point that needs each number of continuation bytes. */
static const uint32_t least_code_point[] = {0, 0x80, 0x800, 0x10000};

unsigned utf8_decode(const char *bytes, uint32_t *code_point)
{
    uint8_t first = bytes[0];
    *code_point = first;
    if (first < 0x80)
        return 1;
    if (first < 0xc0 || first >= 0xf8)
        return 0;

    unsigned more = first < 0xe0 ? 1 : first < 0xf0 ? 2 : 3;
    uint32_t value = first & 0x3f >> more;
    for (unsigned i = 1; i <= more; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
        value = value << 6 | (bytes[i] & 0x3f);
    }
    if (value < least_code_point[more] || value > LAST_CODE_POINT || is_surrogate(value))
        return 0;
    *code_point = value;
    return more + 1;
}

void utf8_append(Buffer *buffer, uint32_t code_point)
{
    static const uint8_t leads[] = {0, 0xc0, 0xe0, 0xf0};
    unsigned more = COUNT_OF(least_code_point) - 1;
    while (code_point < least_code_point[more])
        more--;
    buffer_char(buffer, leads[more] | code_point >> 6 * more);
    while (more--)
        buffer_char(buffer, 0x80 | (code_point >> 6 * more & 0x3f));
}

/* A zero here and there is tolerated, and any control character in a file without zeros. */
const char *foreign_format(const Buffer *contents)
{
    enum { SAMPLE_SIZE = 1024, TOLERATED_CONTROLS = 2 };
    static const char wide[] = "encoded as UTF-16; save it as UTF-8";
    const char *bytes = contents->bytes;
    size_t size = MIN(contents->length, (size_t)SAMPLE_SIZE);
    if (size >= 2 && (!memcmp(bytes, "\xfe\xff", 2) || !memcmp(bytes, "\xff\xfe", 2)))
        return wide;
    if (!memchr(bytes, '\0', size))
        return NULL;

    size_t controls = 0, zeros[2] = {0}; /* at even and at odd offsets */
    for (size_t i = 0; i < size; i++) {
        zeros[i % 2] += !bytes[i];
        controls += (uint8_t)bytes[i] < '\t';
    }
    if (controls <= TOLERATED_CONTROLS)
        return NULL;
    bool is_mostly_ascii = MAX(zeros[0], zeros[1]) > size / 4;
    return is_mostly_ascii && MIN(zeros[0], zeros[1]) <= TOLERATED_CONTROLS
               ? wide
               : "a binary file, not text";
}

unsigned display_width(uint32_t code_point)
{
    static const struct {
        uint32_t first, last, width;
    } blocks[] = {
        {0x0300, 0x036f, 0},   /* combining marks */
        {0x1100, 0x115f, 2},   /* Hangul Jamo */
        {0x200b, 0x200f, 0},   /* zero-width spaces and joiners */
        {0x2e80, 0xa4cf, 2},   /* CJK, kana, Yi */
        {0xac00, 0xd7a3, 2},   /* Hangul syllables */
        {0xf900, 0xfaff, 2},   /* CJK compatibility ideographs */
        {0xfe00, 0xfe0f, 0},   /* variation selectors */
        {0xfe30, 0xfe6f, 2},   /* CJK compatibility forms */
        {0xff00, 0xff60, 2},   /* fullwidth forms */
        {0x1f300, 0x1faff, 2}, /* emoji */
        {0x20000, 0x3fffd, 2}, /* CJK extensions */
    };
    for (size_t i = 0; i < COUNT_OF(blocks); i++)
        if (code_point >= blocks[i].first && code_point <= blocks[i].last)
            return blocks[i].width;
    return 1;
}

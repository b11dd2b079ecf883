// Counts the lines, words and letters of a file, and charts the lengths of its words. Given a
// number instead, it first writes that many lines of nonsense verse to verse.txt.
// usage: wordcount [FILE | LINES]
// bench: 1200000

enum { LONGEST = 12, CHART_WIDTH = 50 };

static FILE *open_or_exit(const char *path, const char *mode)
{
    FILE *file = fopen(path, mode);
    if (!file) {
        perror(path);
        exit(1);
    }
    return file;
}

static void write_verse(const char *path, long lines)
{
    static const char *const parts[][4] = {
        {"The ", "A ", "No ", "Every "},
        {"drowsy ", "quizzical ", "shy ", "moonstruck "},
        {"owl ", "badger ", "jellyfish ", "fox "},
        {"hums to ", "outwits ", "waltzes with ", "forgives "},
        {"a kettle\n", "the tide\n", "my umbrella\n", "Wednesday\n"},
    };
    FILE *file = open_or_exit(path, "w");
    for (uint64_t state = 7; lines-- > 0;) {
        char line[80], *end = line;
        state = state * 6364136223846793005u + 1442695040888963407u;
        for (int part = 0; part < 5; part++)
            for (const char *letter = parts[part][state >> (62 - 2 * part) & 3]; *letter; letter++)
                *end++ = *letter;
        fwrite(line, 1, end - line, file);
    }
    fclose(file);
}

// The text has a zero before it and after it.
static unsigned char *read_file(const char *path, long *size)
{
    FILE *file = open_or_exit(path, "rb");
    unsigned char *memory = NULL;
    *size = 0;
    for (long capacity = 1 << 16;; capacity *= 4) {
        memory = realloc(memory, capacity + 2);
        *size += fread(memory + 1 + *size, 1, capacity - *size, file);
        if (*size < capacity)
            break;
    }
    fclose(file);
    memory[0] = memory[*size + 1] = 0;
    return memory + 1;
}

static bool is_letter(unsigned char byte)
{
    return (byte | 32) >= 'a' && (byte | 32) <= 'z';
}

int main(int argc, char **argv)
{
    const char *path = argc > 1 && !isdigit((unsigned char)argv[1][0]) ? argv[1] : NULL;
    if (!path)
        write_verse(path = "verse.txt", argc > 1 ? atol(argv[1]) : 5000);
    long size;
    unsigned char *text = read_file(path, &size);

    // Many iterations add to the same elements, so the two arrays are reductions too.
    long words = 0, bytes[256] = {0}, lengths[LONGEST + 1] = {0};
    parallel for (long i = 0; i < size; i++) {
        bytes[text[i]]++;
        if (is_letter(text[i]) && !is_letter(text[i - 1])) {
            int length = 1;
            while (length < LONGEST && is_letter(text[i + length]))
                length++;
            words++;
            lengths[length]++;
        }
    }

    int commonest = 'a';
    for (int letter = 'a'; letter <= 'z'; letter++)
        if (bytes[letter] > bytes[commonest])
            commonest = letter;
    printf("%s: %ld lines, %ld words, %ld bytes; most often '%c'\n", path, bytes['\n'], words, size, commonest);
    for (int length = 1; length <= LONGEST && words; length++) {
        printf("%2d%c %8ld |", length, length == LONGEST ? '+' : ' ', lengths[length]);
        for (long i = 0; i < 3 * CHART_WIDTH * lengths[length] / words && i < CHART_WIDTH; i++)
            putchar('#');
        putchar('\n');
    }
    free(text - 1);
}

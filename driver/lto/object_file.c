/* Headers are copied out before use, as an archive aligns its members to two bytes only. */
#include "driver/lto/object_file.h"

#include "support/text.h"

#include <ar.h>
#include <ctype.h>
#include <elf.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

Bytes map_file(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return (Bytes){0};
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return (Bytes){0};
    void *start = mmap(NULL, status.st_size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    close(descriptor);
    return start == MAP_FAILED ? (Bytes){0} : (Bytes){start, status.st_size};
}

static Bytes slice(Bytes whole, uint64_t offset, uint64_t size)
{
    if (!whole.start || offset > whole.size || size > whole.size - offset)
        return (Bytes){0};
    return (Bytes){whole.start + offset, size};
}

/* Copies the record at `offset`, or zeroes `record` and returns false. */
static bool read_record(Bytes whole, uint64_t offset, void *record, size_t size)
{
    Bytes part = slice(whole, offset, size);
    if (part.start)
        memcpy(record, part.start, size);
    else
        memset(record, 0, size);
    return part.start;
}

static bool has_magic(Bytes file, const char *magic)
{
    return file.size >= strlen(magic) && !memcmp(file.start, magic, strlen(magic));
}

static const char *string_at(Bytes table, uint64_t offset)
{
    return offset < table.size && memchr(table.start + offset, '\0', table.size - offset)
               ? table.start + offset
               : "";
}

bool is_elf(Bytes file)
{
    return has_magic(file, ELFMAG);
}

static Elf64_Ehdr elf_header(Bytes file)
{
    Elf64_Ehdr header;
    read_record(file, 0, &header, sizeof header);
    return is_elf(file) && header.e_ident[EI_CLASS] == ELFCLASS64 ? header : (Elf64_Ehdr){0};
}

bool is_relocatable_object(Bytes file)
{
    return elf_header(file).e_type == ET_REL;
}

static Elf64_Shdr section_header(Bytes file, uint64_t index)
{
    Elf64_Shdr section;
    read_record(file, elf_header(file).e_shoff + index * sizeof section, &section, sizeof section);
    return section;
}

/* With very many sections, their count and the index of their names move to section zero. */
static uint64_t section_count(Bytes file)
{
    Elf64_Ehdr header = elf_header(file);
    uint64_t count =
        header.e_shnum || !header.e_shoff ? header.e_shnum : section_header(file, 0).sh_size;
    return MIN(count, file.size / sizeof(Elf64_Shdr));
}

static Bytes section_contents(Bytes file, uint64_t index)
{
    Elf64_Shdr section = section_header(file, index);
    return slice(file, section.sh_offset, section.sh_size);
}

Bytes find_section(Bytes file, const char *prefix)
{
    uint32_t names_index = elf_header(file).e_shstrndx;
    Bytes names = section_contents(file, names_index == SHN_XINDEX ? section_header(file, 0).sh_link
                                                                   : names_index);
    for (uint64_t i = 1, count = section_count(file); i < count; i++)
        if (starts_with(string_at(names, section_header(file, i).sh_name), prefix))
            return section_contents(file, i);
    return (Bytes){0};
}

ElfSymbolList read_elf_symbols(Arena *arena, Bytes file, bool dynamic)
{
    ElfSymbolList symbols = {0};
    for (uint64_t i = 1, count = section_count(file); i < count; i++) {
        Elf64_Shdr section = section_header(file, i);
        if (section.sh_type != (dynamic ? SHT_DYNSYM : SHT_SYMTAB))
            continue;
        Bytes table = section_contents(file, i), names = section_contents(file, section.sh_link);
        Elf64_Sym symbol;
        for (uint64_t offset = sizeof symbol; read_record(table, offset, &symbol, sizeof symbol);
             offset += sizeof symbol)
            vector_push(arena, &symbols,
                        (ElfSymbol){string_at(names, symbol.st_name), symbol.st_shndx != SHN_UNDEF,
                                    ELF64_ST_BIND(symbol.st_info) == STB_LOCAL,
                                    ELF64_ST_BIND(symbol.st_info) == STB_WEAK,
                                    ELF64_ST_TYPE(symbol.st_info) == STT_FILE});
    }
    return symbols;
}

bool is_thin_archive(Bytes file)
{
    return has_magic(file, "!<thin>\n");
}

bool is_archive(Bytes file)
{
    return has_magic(file, ARMAG) || is_thin_archive(file);
}

/* A short name ends in a slash. A long one is "/OFFSET" into a table, and ends in "/\n" there. */
static const char *member_name(Arena *arena, const struct ar_hdr *header, Bytes long_names)
{
    char *name = arena_string(arena, header->ar_name, sizeof header->ar_name);
    if (name[0] != '/')
        return arena_string(arena, name, strcspn(name, "/"));
    uint64_t offset = strtoull(name + 1, NULL, 10);
    Bytes rest = slice(long_names, offset, long_names.size - offset);
    const char *end = rest.start ? memmem(rest.start, rest.size, "/\n", 2) : NULL;
    return end ? arena_string(arena, rest.start, end - rest.start) : "";
}

MemberList read_archive(Arena *arena, Bytes file)
{
    MemberList members = {0};
    Bytes long_names = {0};
    struct ar_hdr header;
    for (uint64_t offset = SARMAG;
         is_archive(file) && read_record(file, offset, &header, sizeof header);) {
        offset += sizeof header;
        bool is_table = header.ar_name[0] == '/' && !isdigit((uint8_t)header.ar_name[1]);
        uint64_t size =
            strtoull(arena_string(arena, header.ar_size, sizeof header.ar_size), NULL, 10);
        Bytes contents =
            is_table || !is_thin_archive(file) ? slice(file, offset, size) : (Bytes){0};
        if (is_table && header.ar_name[1] == '/')
            long_names = contents;
        if (!is_table)
            vector_push(arena, &members,
                        (ArchiveMember){member_name(arena, &header, long_names), contents});
        offset += align_up(contents.size, 2);
    }
    return members;
}

/* Reading what the linker reads: 64-bit ELF files and archives of them. Nothing in a file is
 * trusted: whatever lies outside it reads as absent. */
#pragma once

#include "support/vector.h"

typedef struct Bytes {
    const char *start; /* NULL: absent */
    size_t size;
} Bytes;

/* The file stays mapped for the rest of the run. */
Bytes map_file(const char *path);

bool is_elf(Bytes file);
bool is_relocatable_object(Bytes file);

/* The contents of the first section whose name begins with `prefix`. */
Bytes find_section(Bytes file, const char *prefix);

typedef struct ElfSymbol {
    const char *name;
    bool is_defined, is_local, is_weak, is_file_name;
} ElfSymbol;

typedef Vector(ElfSymbol) ElfSymbolList;

/* From the dynamic symbol table, or else the full one. */
ElfSymbolList read_elf_symbols(Arena *arena, Bytes file, bool dynamic);

typedef struct ArchiveMember {
    const char *name;
    Bytes contents; /* absent in a thin archive, whose names are paths */
} ArchiveMember;

typedef Vector(ArchiveMember) MemberList;

bool is_archive(Bytes file);
bool is_thin_archive(Bytes file);
MemberList read_archive(Arena *arena, Bytes file);

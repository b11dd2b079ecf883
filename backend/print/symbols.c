/* The names, attributes and sections of symbols in ELF assembly. */
#include "backend/print/printer.h"

#include <ctype.h>

static bool is_name_character(unsigned char character)
{
    return isalnum(character) || character == '_' || character == '.' || !isascii(character);
}

static void print_name(Buffer *out, const char *prefix, const char *name, size_t length)
{
    bool is_plain = *prefix || (length && !isdigit((unsigned char)name[0]));
    for (size_t index = 0; index < length; index++)
        is_plain &= is_name_character(name[index]);
    if (is_plain) {
        buffer_string(out, prefix);
        buffer_append(out, name, length);
        return;
    }
    /* In a quoted name the assembler knows no escapes but these. */
    buffer_format(out, "\"%s", prefix);
    for (size_t index = 0; index < length; index++) {
        if (name[index] == '"' || name[index] == '\\')
            buffer_char(out, '\\');
        buffer_char(out, name[index] == '\n' ? ' ' : name[index]);
    }
    buffer_char(out, '"');
}

void print_symbol(Buffer *out, const Symbol *symbol)
{
    bool is_private = symbol->linkage == LINKAGE_PRIVATE || symbol->kind == SYMBOL_LABEL;
    print_name(out, is_private ? ".L." : "", symbol->name->text, symbol->name->length);
}

void print_addend(Buffer *out, int64_t addend)
{
    if (addend > 0)
        buffer_char(out, '+');
    if (addend)
        buffer_integer(out, addend);
}

void print_symbol_label(Buffer *out, const Symbol *symbol)
{
    print_symbol(out, symbol);
    buffer_string(out, ":\n");
}

void print_directive(Buffer *out, const char *directive, const Symbol *symbol, const char *rest)
{
    buffer_char(out, '\t');
    buffer_string(out, directive);
    buffer_char(out, ' ');
    print_symbol(out, symbol);
    buffer_string(out, rest);
}

void print_symbol_attributes(Buffer *out, const Symbol *symbol)
{
    bool is_defined = (symbol->flags & SYMBOL_DEFINED) && symbol->linkage != LINKAGE_INLINE_ONLY;
    if (symbol->linkage == LINKAGE_PRIVATE)
        return;
    if (symbol->linkage == LINKAGE_WEAK)
        print_directive(out, ".weak", symbol, "\n");
    else if (is_defined && symbol->linkage != LINKAGE_INTERNAL)
        print_directive(out, ".globl", symbol, "\n");
    if (symbol->visibility != VISIBILITY_DEFAULT && symbol->linkage != LINKAGE_INTERNAL)
        print_directive(out, symbol->visibility == VISIBILITY_HIDDEN ? ".hidden" : ".protected",
                        symbol, "\n");
    if (is_defined)
        print_directive(out, ".type", symbol,
                        symbol->kind == SYMBOL_FUNCTION ? ",@function\n" : ",@object\n");
}

void enter_section(Emitter *emitter, const char *description)
{
    if (emitter->section && strcmp(emitter->section, description) == 0)
        return;
    buffer_format(emitter->out, "\t.section %s\n", description);
    emitter->section = arena_string(&emitter->arena, description, strlen(description));
}

static bool is_all_zero(const Symbol *symbol)
{
    for (uint64_t index = 0; index < symbol->byte_count; index++)
        if (symbol->bytes[index])
            return false;
    return !symbol->relocations.count;
}

/* Whether the linker may treat it as a string: it ends at its first zero. */
static bool is_mergeable_string(const Symbol *symbol)
{
    if (!(symbol->flags & SYMBOL_MERGEABLE) || symbol->alignment > 1 || symbol->relocations.count)
        return false;
    uint64_t length = symbol->byte_count ? strnlen((char *)symbol->bytes, symbol->byte_count) : 0;
    return length + 1 == symbol->size;
}

/* The dynamic linker writes even to constant data, if that holds addresses. */
static bool is_written(const Module *module, const Symbol *symbol)
{
    return !(symbol->flags & SYMBOL_READ_ONLY) ||
           (symbol->relocations.count && module->options->model != CODE_FIXED);
}

static uint64_t section_key(const Symbol *symbol)
{
    return hash_bytes(symbol->section, strlen(symbol->section));
}

void survey_sections(Emitter *emitter)
{
    for_each (item, &emitter->module->symbols) {
        const Symbol *symbol = *item;
        if (symbol->section && symbol->kind == SYMBOL_DATA && (symbol->flags & SYMBOL_DEFINED) &&
            is_written(emitter->module, symbol))
            map_place(&emitter->arena, &emitter->writable_sections, section_key(symbol))->number =
                1;
    }
}

typedef struct Section {
    const char *name, *flags;
} Section;

static Section default_section(const Module *module, const Symbol *symbol)
{
    if (symbol->kind == SYMBOL_FUNCTION)
        return (Section){".text", "ax"};
    if (symbol->flags & SYMBOL_THREAD_LOCAL)
        return (Section){is_all_zero(symbol) ? ".tbss" : ".tdata", "awT"};
    if (!is_written(module, symbol))
        return (Section){".rodata", "a"};
    if (symbol->flags & SYMBOL_READ_ONLY)
        return (Section){".data.rel.ro", "aw"};
    return (Section){is_all_zero(symbol) ? ".bss" : ".data", "aw"};
}

void enter_section_of(Emitter *emitter, const Symbol *symbol)
{
    const CodeOptions *options = emitter->module->options;
    bool is_function = symbol->kind == SYMBOL_FUNCTION;
    if (!symbol->section && is_mergeable_string(symbol)) {
        enter_section(emitter, ".rodata.str1.1,\"aMS\",@progbits,1");
        return;
    }
    Section section = default_section(emitter->module, symbol);
    if (symbol->section) {
        section.name = symbol->section;
        if (strcmp(section.name, RETAINED_SECTION) == 0)
            section.flags = "awR";
        else if (strcmp(section.flags, "a") == 0 &&
                 map_get(&emitter->writable_sections, section_key(symbol)).number)
            section.flags = "aw";
    } else if (is_function ? options->function_sections : options->data_sections) {
        section.name = arena_format(&emitter->arena, "%s.%s", section.name, symbol->name->text);
    } else {
        /* The assembler knows the flags of the standard sections. */
        enter_section(emitter, section.name);
        return;
    }
    Buffer description = {0};
    buffer_quoted(&description, section.name, strlen(section.name));
    buffer_format(&description, ",\"%s\"", section.flags);
    enter_section(emitter, buffer_text(&description));
    buffer_free(&description);
}

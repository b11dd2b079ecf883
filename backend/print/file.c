/* Printing what surrounds the functions: data, pooled constants, aliases and constructors. */
#include "backend/print/printer.h"

#include <elf.h>

/* Shorter runs of zeros stay inside a string. */
enum { LEAST_ZERO_RUN = 16, BYTES_PER_LINE = 1024 };

void print_file_start(Emitter *emitter, const char *source_name)
{
    Buffer *out = emitter->out;
    buffer_string(out, "\t.file ");
    buffer_quoted(out, source_name, strlen(source_name));
    buffer_char(out, '\n');
    for_each (text, &emitter->module->assembly)
        buffer_format(out, "%s\n", *text);
}

static void print_zeros(Buffer *out, uint64_t count)
{
    if (count)
        print_number_line(out, "\t.zero ", count, "\n");
}

static void print_text(Buffer *out, const uint8_t *bytes, uint64_t count)
{
    for (uint64_t done = 0; done < count; done += BYTES_PER_LINE) {
        buffer_string(out, "\t.ascii ");
        buffer_quoted(out, bytes + done, MIN(count - done, BYTES_PER_LINE));
        buffer_char(out, '\n');
    }
}

/* The symbol's bytes from `start` up to `end`. */
static void print_bytes(Buffer *out, const Symbol *symbol, uint64_t start, uint64_t end)
{
    uint64_t text_end = start; /* after the last byte that is not zero */
    for (uint64_t index = start; index < MIN(end, symbol->byte_count); index++) {
        if (!symbol->bytes[index])
            continue;
        if (index - text_end >= LEAST_ZERO_RUN) {
            print_text(out, symbol->bytes + start, text_end - start);
            print_zeros(out, index - text_end);
            start = index;
        }
        text_end = index + 1;
    }
    if (text_end > start)
        print_text(out, symbol->bytes + start, text_end - start);
    print_zeros(out, end - text_end);
}

static void print_relocation(Buffer *out, const Relocation *relocation)
{
    static const char *const directives[] = {".byte", ".2byte", ".4byte", ".8byte"};
    print_directive(out, directives[floor_log2(relocation->size)], relocation->target, "");
    if (relocation->base) {
        buffer_char(out, '-');
        print_symbol(out, relocation->base);
    }
    print_addend(out, relocation->addend);
    buffer_char(out, '\n');
}

static void print_object(Emitter *emitter, const Symbol *symbol)
{
    Buffer *out = emitter->out;
    print_symbol_attributes(out, symbol);
    if (symbol->linkage == LINKAGE_COMMON) {
        print_directive(out, ".comm", symbol, "");
        buffer_format(out, ",%lu,%u\n", symbol->size, MAX(symbol->alignment, 1));
        return;
    }
    enter_section_of(emitter, symbol);
    if (symbol->alignment > 1)
        buffer_format(out, "\t.p2align %u\n", floor_log2(symbol->alignment));
    if (symbol->linkage != LINKAGE_PRIVATE) {
        print_directive(out, ".size", symbol, "");
        buffer_format(out, ",%lu\n", symbol->size);
    }
    print_symbol_label(out, symbol);
    uint64_t done = 0;
    for_each (relocation, &symbol->relocations) {
        print_bytes(out, symbol, done, relocation->offset);
        print_relocation(out, relocation);
        done = relocation->offset + relocation->size;
    }
    print_bytes(out, symbol, done, symbol->size);
}

static void print_alias(Buffer *out, const Symbol *symbol)
{
    print_symbol_attributes(out, symbol);
    print_directive(out, ".set", symbol, ",");
    print_symbol(out, symbol->alias_of);
    buffer_char(out, '\n');
}

/* The linker sorts these sections by the priority in their names. */
static void print_array_entry(Emitter *emitter, const char *array, uint32_t priority,
                              const Symbol *symbol)
{
    enter_section(emitter, priority
                               ? arena_format(&emitter->arena, "%s.%05u,\"aw\"", array, priority)
                               : arena_format(&emitter->arena, "%s,\"aw\"", array));
    buffer_string(emitter->out, "\t.p2align 3\n");
    print_directive(emitter->out, ".8byte", symbol, "\n");
}

static void print_remaining(Emitter *emitter, const Symbol *symbol)
{
    if (symbol->kind == SYMBOL_LABEL)
        return;
    if (!(symbol->flags & SYMBOL_DEFINED) || symbol->linkage == LINKAGE_INLINE_ONLY) {
        print_symbol_attributes(emitter->out, symbol);
        return;
    }
    if (symbol->alias_of)
        print_alias(emitter->out, symbol);
    else if (symbol->kind == SYMBOL_DATA)
        print_object(emitter, symbol);
    if (symbol->flags & SYMBOL_CONSTRUCTOR)
        print_array_entry(emitter, ".init_array", symbol->constructor_priority, symbol);
    if (symbol->flags & SYMBOL_DESTRUCTOR)
        print_array_entry(emitter, ".fini_array", symbol->destructor_priority, symbol);
}

static void print_constants(Emitter *emitter, uint32_t size)
{
    Buffer *out = emitter->out;
    bool is_first = true;
    for (uint32_t index = 0; index < emitter->constants.count; index++) {
        if (emitter->constants.items[index].size != size)
            continue;
        if (is_first) {
            enter_section(emitter, arena_format(&emitter->arena,
                                                ".rodata.cst%u,\"aM\",@progbits,%u", size, size));
            buffer_format(out, "\t.p2align %u\n", floor_log2(size));
        }
        is_first = false;
        buffer_format(out, ".LC%u:\n", index);
        print_text(out, emitter->constants.items[index].bytes, size);
    }
}

void print_landing_pad(Emitter *emitter)
{
    if (emitter->module->options->mark_branch_targets)
        buffer_string(emitter->out, emitter->module->target->machine->landing_pad);
}

static void print_jump_slots(Emitter *emitter)
{
    const Target *target = emitter->module->target;
    for_each (slot, &emitter->module->jump_slots) {
        enter_section(emitter, ".text");
        buffer_format(emitter->out, "\t.p2align %u\n", floor_log2(jump_slot_size(emitter->module)));
        print_symbol_attributes(emitter->out, *slot);
        print_symbol_label(emitter->out, *slot);
        print_landing_pad(emitter);
        print_directive(emitter->out, target->layout.assembly.jump,
                        (*slot)->relocations.items->target, "\n");
    }
}

/* The linker turns a protection on only if every object has it in this note. */
static void print_protections(Emitter *emitter)
{
    enum { BRANCHES = 1 << 0, RETURNS = 1 << 1 }; /* on both targets */
    const CodeOptions *options = emitter->module->options;
    unsigned protections =
        (options->mark_branch_targets ? BRANCHES : 0) | (options->protect_returns ? RETURNS : 0);
    if (!protections)
        return;
    enter_section(emitter, ".note.gnu.property,\"a\"");
    /* The sizes of the name and the property, the type and the name; then the property, padded. */
    buffer_format(emitter->out, "\t.p2align 3\n\t.4byte 4,16,%d\n\t.asciz \"GNU\"\n",
                  NT_GNU_PROPERTY_TYPE_0);
    buffer_format(emitter->out, "\t.4byte %#x,4,%u,0\n",
                  emitter->module->target->machine->protection_property, protections);
}

void print_file_end(Emitter *emitter)
{
    print_jump_slots(emitter);
    survey_sections(emitter);
    for_each (symbol, &emitter->module->symbols)
        print_remaining(emitter, *symbol);
    for (uint32_t size = 4; size <= 32; size *= 2)
        print_constants(emitter, size);
    print_protections(emitter);
    enter_section(emitter, ".note.GNU-stack,\"\",@progbits");
}

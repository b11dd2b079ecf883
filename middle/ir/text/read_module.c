/* Reads the top level of the text form: one symbol to a line, a function with its body. */
#include "middle/ir/edit.h"
#include "middle/ir/text.h"
#include "middle/ir/text/reader.h"
#include "middle/ir/text/spelling.h"
#include "middle/ir/verify.h"

static void read_relocation(Reader *reader, Symbol *symbol)
{
    const Relocation *last = symbol->relocations.count ? &vector_last(&symbol->relocations) : NULL;
    Relocation relocation = {
        .offset = read_integer(reader, last ? last->offset + last->size : 0, symbol->size)};
    relocation.size =
        read_integer(reader, 1, MIN(symbol->size - relocation.offset, (uint64_t)POINTER_SIZE));
    relocation.target = read_symbol(reader, SYMBOL_DATA);
    if (accept_text(reader, "minus"))
        relocation.base = read_symbol(reader, SYMBOL_DATA);
    if (accept_text(reader, "+"))
        relocation.addend = read_integer(reader, INT64_MIN, INT64_MAX);
    vector_push(&reader->module->arena, &symbol->relocations, relocation);
}

/* The attributes come in the order in which they are printed. */
static void read_attributes(Reader *reader, Symbol *symbol)
{
    int linkage = accept_one_of(reader, linkage_words);
    int visibility = accept_one_of(reader, visibility_words);
    symbol->linkage = MAX(linkage, 0);
    symbol->visibility = MAX(visibility, 0);
    symbol->flags |= accept_flags(reader, symbol_flag_words);
    if (accept_text(reader, "size"))
        symbol->size = read_integer(reader, 0, INT64_MAX);
    if (accept_text(reader, "align"))
        symbol->alignment = read_alignment(reader);
    if (accept_text(reader, "priorities")) {
        symbol->constructor_priority = read_integer(reader, 0, UINT32_MAX);
        symbol->destructor_priority = read_integer(reader, 0, UINT32_MAX);
    }
    if (accept_text(reader, "type"))
        symbol->c_type = read_quoted_name(reader);
    if (accept_text(reader, "section"))
        symbol->section = read_string(reader, NULL);
    if (accept_text(reader, "alias"))
        symbol->alias_of = read_symbol(reader, symbol->kind);
    if (accept_text(reader, "bytes"))
        symbol->bytes = (uint8_t *)read_string(reader, &symbol->byte_count);
    if (symbol->byte_count > symbol->size)
        reject_input(reader, "there are more bytes than the size says");
    while (accept_text(reader, "at"))
        read_relocation(reader, symbol);
}

static void read_function(Reader *reader, Symbol *symbol)
{
    Module *module = reader->module;
    Vector(Parameter) parameters = {0};
    Vector(const Name *) names = {0};
    Vector(uint16_t) flags = {0};
    while (!accept_text(reader, ")")) {
        if (parameters.count)
            expect_text(reader, ",");
        expect_text(reader, "%");
        vector_push(&module->scratch, &names, read_word(reader));
        expect_text(reader, ":");
        vector_push(&module->arena, &parameters, read_parameter(reader));
        vector_push(&module->scratch, &flags, accept_flags(reader, flag_words));
    }
    Signature *signature = arena_new(&module->arena, Signature);
    *signature = (Signature){.parameters = parameters.items, .parameter_count = parameters.count};
    read_signature_end(reader, signature);
    read_attributes(reader, symbol);

    Function *fn = create_function(module, symbol, signature);
    for (uint32_t i = 0; i < flags.count; i++)
        instruction_of(fn, fn->parameters.items[i])->flags = flags.items[i];
    fn->calls_returns_twice = accept_text(reader, "calls_returns_twice");
    while (accept_text(reader, "label"))
        vector_push(&fn->arena, &fn->labels, read_symbol(reader, SYMBOL_LABEL));
    expect_text(reader, "{");
    read_body(reader, fn, names.items);

    const char *fault = find_ir_fault(fn);
    if (fault)
        reject_input(reader, "invalid function '%s': %s", symbol->name->text, fault);
}

static void read_declaration(Reader *reader)
{
    Module *module = reader->module;
    if (accept_text(reader, "asm")) {
        vector_push(&module->arena, &module->assembly, read_string(reader, NULL));
        return;
    }
    Location location = reader_location(reader);
    int kind = accept_one_of(reader, symbol_kind_words);
    if (kind < 0)
        reject_input(reader, "expected 'func', 'data', 'label' or 'asm'");
    Symbol *symbol = read_symbol(reader, kind);
    if (symbol->flags & SYMBOL_DEFINED)
        reject_input(reader, "'%s' is defined twice", symbol->name->text);
    symbol->kind = kind;
    symbol->location = location;
    if (kind == SYMBOL_FUNCTION && accept_text(reader, "("))
        read_function(reader, symbol);
    else
        read_attributes(reader, symbol);
}

bool parse_module(Module *module, const char *text, Location location)
{
    Reader reader = {.module = module, .start = text, .next = text, .location = location};
    if (setjmp(reader.failed))
        return false;
    while (accept_text(&reader, "\n"))
        continue;
    while (peek_character(&reader)) {
        read_declaration(&reader);
        end_line(&reader);
        arena_reset(&module->scratch);
    }
    return true;
}

#include "middle/scalar/library/library.h"

#include "middle/options.h"
#include "middle/scalar/fold/evaluate.h"
#include "support/context.h"

const char *library_callee(const Function *fn, Value value)
{
    const Symbol *callee = opcode_of(fn, value) == OP_CALL ? direct_callee(fn, value) : NULL;
    if (!callee || callee->flags & (SYMBOL_DEFINED | SYMBOL_NO_BUILTIN) ||
        fn->module->options->freestanding)
        return "";
    return callee->name->text;
}

bool is_library_call(const Function *fn, Value value, const char *name, uint32_t argument_count)
{
    return operand_count(fn, value) == argument_count + 1 &&
           strcmp(library_callee(fn, value), name) == 0;
}

bool is_left_to_library(const Module *module, const char *name)
{
    const Symbol *symbol = find_symbol(module, intern_string(&module->context->names, name));
    if (module->options->freestanding)
        return false;
    if (!symbol)
        return true;
    bool is_own = symbol->flags & SYMBOL_DEFINED && symbol->linkage != LINKAGE_INLINE_ONLY;
    return symbol->kind == SYMBOL_FUNCTION && !is_own && !(symbol->flags & SYMBOL_NO_BUILTIN);
}

const char *constant_string(const Function *fn, Value address)
{
    uint64_t offset = 0;
    if (is_fixed_offset(fn, address)) {
        offset = payload_of(fn, address)->gep.offset;
        address = operand(fn, address, 0);
    }
    if (opcode_of(fn, address) != OP_SYMBOL)
        return NULL;
    const Symbol *symbol = payload_of(fn, address)->symbol;
    if (!has_constant_data(symbol) || symbol->relocations.count || offset >= symbol->size)
        return NULL;
    if (offset >= symbol->byte_count)
        return "";
    const char *text = (const char *)symbol->bytes + offset;
    size_t stored = symbol->byte_count - offset;
    if (memchr(text, 0, stored))
        return text;
    return symbol->byte_count < symbol->size ? arena_string(scratch_of(fn), text, stored) : NULL;
}

bool is_only_tested_for_zero(const Function *fn, Value value)
{
    for_each_use (use, fn, value) {
        Value user = user_of(fn, use);
        if (!tests_equality(opcode_of(fn, user)) || !is_zero(fn, operand(fn, user, 1)))
            return false;
    }
    return true;
}

/* Formatted output that formats nothing goes to the plainer functions of stdio.
 *
 *     printf("done\n")    =>    puts("done")
 *
 * Their results differ, so the call must be one whose result is unused. */
#include "middle/scalar/fold/folder.h"
#include "middle/scalar/library/library.h"

static Value private_string(Function *fn, const char *text, size_t length)
{
    Symbol *symbol = create_constant_data(fn->module, "string", length + 1, 1);
    symbol->flags |= SYMBOL_MERGEABLE;
    memcpy(symbol->bytes, text, length);
    return symbol_address(fn, symbol);
}

/* `stream` may be NO_VALUE. Returns whether the library has that function to offer. */
static bool call_instead(Folder *folder, const char *name, Value output, Value stream)
{
    if (!is_left_to_library(folder->builder.fn->module, name))
        return false;
    build_named_call(&folder->builder, name, TYPE_I32, stream ? 2 : 1, (Value[]){output, stream});
    return true;
}

static bool print_text(Folder *folder, Value address, const char *text, Value stream)
{
    Function *fn = folder->builder.fn;
    size_t length = strlen(text);
    if (length == 1)
        return call_instead(folder, stream ? "fputc" : "putchar",
                            integer_constant(fn, TYPE_I32, (uint8_t)text[0]), stream);
    if (stream)
        return call_instead(folder, "fputs", address, stream);
    return length && text[length - 1] == '\n' &&
           call_instead(folder, "puts", private_string(fn, text, length - 1), NO_VALUE);
}

static bool print_argument(Folder *folder, const char *format, Value argument, Value stream)
{
    Type type = type_of(folder->builder.fn, argument);
    if (type == TYPE_I32 && strcmp(format, "%c") == 0)
        return call_instead(folder, stream ? "fputc" : "putchar", argument, stream);
    return type == TYPE_POINTER && strcmp(format, stream ? "%s" : "%s\n") == 0 &&
           call_instead(folder, stream ? "fputs" : "puts", argument, stream);
}

Value fold_output_call(Folder *folder, Value root, Value stream)
{
    const Function *fn = folder->builder.fn;
    uint32_t position = stream ? 2 : 1, count = operand_count(fn, root);
    if (is_used(fn, root) || payload_of(fn, root)->signature->is_lowered || count <= position ||
        count > position + 2)
        return NO_VALUE;
    Value address = operand(fn, root, position);
    const char *format = constant_string(fn, address);
    if (!format)
        return NO_VALUE;
    bool is_done = count > position + 1
                       ? print_argument(folder, format, operand(fn, root, position + 1), stream)
                       : !strchr(format, '%') && print_text(folder, address, format, stream);
    return is_done ? root : NO_VALUE;
}

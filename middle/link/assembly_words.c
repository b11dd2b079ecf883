/* Taking every word for a symbol errs on the safe side: at worst, a name stays visible. */
#include "middle/link/assembly_words.h"

#include "middle/ir/function.h"
#include "support/context.h"
#include "support/text.h"

void add_symbol_words(Arena *arena, NameList *words, NameTable *names, const char *text,
                      size_t length)
{
    for (size_t next = 0; next < length; next++) {
        size_t start = next;
        while (next < length && is_word_byte(text[next]))
            next++;
        if (next > start)
            vector_push(arena, words, intern(names, text + start, next - start));
    }
}

static void add_function_words(Arena *arena, NameList *words, const Function *fn)
{
    for_each_block (block, fn) {
        for_each_instruction (value, fn, block) {
            if (opcode_of(fn, value) != OP_ASM)
                continue;
            const char *text = payload_of(fn, value)->assembly->text;
            add_symbol_words(arena, words, &fn->module->context->names, text, strlen(text));
        }
    }
}

NameList assembly_words(Arena *arena, const Module *module)
{
    NameList words = {0};
    for_each (symbol, &module->symbols)
        if ((*symbol)->body)
            add_function_words(arena, &words, (*symbol)->body);
    return words;
}

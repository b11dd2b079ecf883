/* Warnings about statements whose layout suggests another structure than they have. */
#include "frontend/sema/warning/indentation.h"

#include "frontend/sema/warning/warning.h"

enum { TAB_WIDTH = 8 };

uint32_t indentation(SourceTable *sources, Location location)
{
    SourceLine line = source_line_of(sources, location);
    uint32_t width = 0;
    for (uint32_t i = 0; i < line.length && (line.bytes[i] == ' ' || line.bytes[i] == '\t'); i++)
        width = line.bytes[i] == ' ' ? width + 1 : align_up(width + 1, TAB_WIDTH);
    return width;
}

bool are_on_one_line(SourceTable *sources, Location first, Location second)
{
    return source_line_of(sources, first).start == source_line_of(sources, second).start;
}

static bool starts_line(SourceTable *sources, Location location)
{
    SourceLine line = source_line_of(sources, location);
    return strspn(line.bytes, " \t") == location - line.start;
}

/* Whether nothing but white space, not even a comment or a directive, lies between the one-byte
 * token at `end` and the token at `start`. */
static bool are_adjacent(SourceTable *sources, Location end, Location start)
{
    if (source_file_of(sources, end) != source_file_of(sources, start))
        return false;
    SourceLine line = source_line_of(sources, end);
    return end + 1 + strspn(line.bytes + (end + 1 - line.start), " \t\r\n") == start;
}

/* The last statement that `guard` controls, or NULL. */
static const Statement *guarded_statement(const Statement *guard)
{
    if (guard->kind == STATEMENT_IF)
        return guard->otherwise ?: guard->body;
    return guard->kind == STATEMENT_WHILE || guard->kind == STATEMENT_FOR ? guard->body : NULL;
}

/* Whether `next`, which follows `guard`, looks as if it were part of `body`. */
static bool looks_guarded(SourceTable *sources, const Statement *guard, const Statement *body,
                          const Statement *next)
{
    if (location_is_in_macro(guard->location) || location_is_in_macro(body->location) ||
        location_is_in_macro(body->end) || location_is_in_macro(next->location) ||
        !starts_line(sources, guard->location) || !are_adjacent(sources, body->end, next->location))
        return false;
    uint32_t outer = indentation(sources, guard->location);
    if (body->kind == STATEMENT_EMPTY)
        return are_on_one_line(sources, guard->location, body->location) &&
               (next->kind == STATEMENT_BLOCK || indentation(sources, next->location) > outer);
    return starts_line(sources, body->location) && starts_line(sources, next->location) &&
           indentation(sources, body->location) > outer &&
           indentation(sources, body->location) == indentation(sources, next->location);
}

void warn_about_indentation(Sema *sema, const Statement *block)
{
    Context *context = sema->context;
    for (const Statement *guard = block->body; guard && guard->next; guard = guard->next) {
        const Statement *body = guarded_statement(guard), *next = guard->next;
        if (!body || body->kind == STATEMENT_BLOCK || guarded_statement(body) ||
            next->kind == STATEMENT_EMPTY)
            continue;
        if (!warning_is_enabled(context, WARNING_MISLEADING_INDENTATION, guard->location))
            return;
        if (!looks_guarded(&context->sources, guard, body, next))
            continue;
        const char *keyword = guard->kind == STATEMENT_FOR     ? "for"
                              : guard->kind == STATEMENT_WHILE ? "while"
                              : guard->otherwise               ? "else"
                                                               : "if";
        if (body->kind == STATEMENT_EMPTY)
            warning_at(context, WARNING_MISLEADING_INDENTATION, body->location,
                       "this ';' is the whole body of the '%s'; what follows is not part of it",
                       keyword);
        else
            warning_at(context, WARNING_MISLEADING_INDENTATION, next->location,
                       "this is indented like part of the '%s' above, but is not; add braces",
                       keyword);
    }
}

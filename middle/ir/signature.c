#include "middle/ir/signature.h"

static bool parameters_match(const Parameter *a, const Parameter *b, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        const Aggregate *first = a[i].aggregate, *second = b[i].aggregate;
        if (a[i].type != b[i].type || !first != !second || (first && first->size != second->size))
            return false;
    }
    return true;
}

bool signatures_match(const Signature *a, const Signature *b)
{
    return a->parameter_count == b->parameter_count && a->result_count == b->result_count &&
           a->returns_aggregate == b->returns_aggregate && a->is_lowered == b->is_lowered &&
           parameters_match(a->parameters, b->parameters, a->parameter_count) &&
           parameters_match(a->results, b->results, a->result_count);
}

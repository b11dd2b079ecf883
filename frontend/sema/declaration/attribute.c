/* Attributes: reading their arguments, and applying them to types and declarations. */
#include "frontend/sema/declaration/attribute.h"

#include "frontend/sema/expression/convert.h"
#include "frontend/sema/expression/node.h"
#include "frontend/sema/type/derive.h"

#include <ctype.h>
#include <stdlib.h>

enum {
    MAX_ALIGNMENT = 1 << 28,
    DEFAULT_ALIGNMENT = 16, /* of `aligned` without an argument */
    MAX_VECTOR_SIZE = 1 << 16,
    MAX_WORD_LENGTH = 40,
};

/* `name` for `__name__`, in `space`. */
static const char *bare_word(const char *word, char space[MAX_WORD_LENGTH])
{
    size_t length = strlen(word);
    if (length <= 4 || length >= MAX_WORD_LENGTH || memcmp(word, "__", 2) != 0 ||
        memcmp(word + length - 2, "__", 2) != 0)
        return word;
    memcpy(space, word + 2, length - 4);
    space[length - 4] = '\0';
    return space;
}

/* ---- Arguments ---- */

static void reject_arguments(Sema *sema, const Attribute *attribute, const char *wanted)
{
    error_at(sema->context, attribute->location, "attribute '%s' needs %s", attribute->name->text,
             wanted);
}

/* NULL after an error. */
static const Name *string_argument(Sema *sema, const Attribute *attribute, uint32_t index)
{
    const Expression *argument =
        index < attribute->arguments.count ? attribute->arguments.items[index] : NULL;
    if (argument && argument->kind == EXPRESSION_STRING && argument->type->base->kind == CTYPE_CHAR)
        return intern_string(&sema->context->names, argument->string.bytes);
    reject_arguments(sema, attribute, "a string");
    return NULL;
}

/* Zero after an error. */
static uint32_t integer_argument(Sema *sema, const Attribute *attribute, uint32_t index,
                                 uint32_t limit)
{
    if (index >= attribute->arguments.count) {
        reject_arguments(sema, attribute, "an integer");
        return 0;
    }
    Expression *value =
        check_integer_constant(sema, attribute->arguments.items[index], "the argument");
    if (!is_erroneous(value) && value->integer <= limit)
        return value->integer;
    reject(sema, value, "the argument of '%s' must be from 0 to %u", attribute->name->text, limit);
    return 0;
}

uint32_t check_alignment(Sema *sema, Expression *argument)
{
    Expression *value = check_integer_constant(sema, argument, "an alignment");
    if (!is_erroneous(value) && value->integer <= MAX_ALIGNMENT &&
        (!value->integer || is_power_of_2(value->integer)))
        return value->integer;
    reject(sema, value, "an alignment must be a power of two, at most %d", MAX_ALIGNMENT);
    return 0;
}

/* ---- Readers ---- */

typedef void AttributeReader(Sema *sema, const Attribute *attribute, AttributeSet *set);

static void refuse(Sema *sema, const Attribute *attribute, AttributeSet *set)
{
    (void)set;
    error_at(sema->context, attribute->location, "attribute '%s' is not supported",
             attribute->name->text);
}

static void read_alias(Sema *sema, const Attribute *attribute, AttributeSet *set)
{
    set->arguments.alias = string_argument(sema, attribute, 0);
}

static void read_weakref(Sema *sema, const Attribute *attribute, AttributeSet *set)
{
    if (attribute->arguments.count)
        read_alias(sema, attribute, set);
}

static void read_aligned(Sema *sema, const Attribute *attribute, AttributeSet *set)
{
    uint32_t alignment = attribute->arguments.count
                             ? check_alignment(sema, attribute->arguments.items[0])
                             : DEFAULT_ALIGNMENT;
    set->alignment = MAX(set->alignment, alignment);
}

static void read_cleanup(Sema *sema, const Attribute *attribute, AttributeSet *set)
{
    if (attribute->word)
        set->cleanup = attribute;
    else
        reject_arguments(sema, attribute, "the name of a function");
}

/* Zero stands for the last priority, which is the default, so 0 itself has to count as 1. */
static uint16_t priority_argument(Sema *sema, const Attribute *attribute)
{
    uint16_t priority = integer_argument(sema, attribute, 0, UINT16_MAX);
    return priority == UINT16_MAX ? 0 : MAX(priority, 1);
}

static void read_constructor(Sema *sema, const Attribute *attribute, AttributeSet *set)
{
    if (attribute->arguments.count)
        set->arguments.constructor_priority = priority_argument(sema, attribute);
}

static void read_destructor(Sema *sema, const Attribute *attribute, AttributeSet *set)
{
    if (attribute->arguments.count)
        set->arguments.destructor_priority = priority_argument(sema, attribute);
}

static void read_deprecated(Sema *sema, const Attribute *attribute, AttributeSet *set)
{
    const Name *text = attribute->arguments.count ? string_argument(sema, attribute, 0) : NULL;
    set->arguments.deprecation = text ? text->text : NULL;
}

static void read_format(Sema *sema, const Attribute *attribute, AttributeSet *set)
{
    char space[MAX_WORD_LENGTH];
    const char *style = attribute->word ? bare_word(attribute->word->text, space) : "";
    if (strncmp(style, "gnu_", 4) == 0)
        style += 4;
    set->arguments.format_style = strcmp(style, "printf") == 0  ? FORMAT_PRINTF
                                  : strcmp(style, "scanf") == 0 ? FORMAT_SCANF
                                                                : FORMAT_NONE;
    set->arguments.format_position = integer_argument(sema, attribute, 0, UINT16_MAX);
    set->arguments.first_formatted_position = integer_argument(sema, attribute, 1, UINT16_MAX);
}

/* With arguments it only names the deallocator, and the result may point anywhere. */
static void read_malloc(Sema *sema, const Attribute *attribute, AttributeSet *set)
{
    (void)sema;
    if (!attribute->word && !attribute->arguments.count)
        set->flags |= ATTRIBUTE_MALLOC;
}

static void read_mode(Sema *sema, const Attribute *attribute, AttributeSet *set)
{
    if (attribute->word)
        set->mode = attribute;
    else
        reject_arguments(sema, attribute, "the name of a mode");
}

static void read_no_sanitize(Sema *sema, const Attribute *attribute, AttributeSet *set)
{
    for (uint32_t i = 0; i < attribute->arguments.count; i++) {
        const Name *check = string_argument(sema, attribute, i);
        if (check && (strcmp(check->text, "cfi") == 0 || strcmp(check->text, "cfi-icall") == 0))
            set->flags |= ATTRIBUTE_NO_CFI;
    }
}

/* Of its options, only those that define undefined behaviour are more than hints. */
static void read_optimize(Sema *sema, const Attribute *attribute, AttributeSet *set)
{
    for (uint32_t i = 0; i < attribute->arguments.count; i++) {
        if (attribute->arguments.items[i]->kind != EXPRESSION_STRING)
            continue;
        const Name *options = string_argument(sema, attribute, i);
        if (options && strstr(options->text, "no-strict-aliasing"))
            set->flags |= ATTRIBUTE_NO_STRICT_ALIASING;
        if (options &&
            (strstr(options->text, "wrapv") || strstr(options->text, "no-strict-overflow")))
            set->flags |= ATTRIBUTE_WRAPV;
    }
}

static void read_section(Sema *sema, const Attribute *attribute, AttributeSet *set)
{
    set->arguments.section = string_argument(sema, attribute, 0);
}

static void read_symver(Sema *sema, const Attribute *attribute, AttributeSet *set)
{
    const Name *version = string_argument(sema, attribute, 0);
    if (!version)
        return;
    const char *end = version->text;
    while (isalnum((unsigned char)*end) || (*end && strchr("_.$@", *end)))
        end++;
    if (*end || !strchr(version->text, '@'))
        reject_arguments(sema, attribute, "a string such as \"name@VERSION\"");
    else
        vector_push(&sema->temporary, &set->versions, version);
}

static void read_vector_size(Sema *sema, const Attribute *attribute, AttributeSet *set)
{
    (void)sema;
    set->vector_size = attribute;
}

DeclaredVisibility visibility_named(const char *name)
{
    if (strcmp(name, "hidden") == 0 || strcmp(name, "internal") == 0)
        return DECLARED_HIDDEN;
    if (strcmp(name, "protected") == 0)
        return DECLARED_PROTECTED;
    return strcmp(name, "default") == 0 ? DECLARED_DEFAULT : DECLARED_NO_VISIBILITY;
}

static void read_visibility(Sema *sema, const Attribute *attribute, AttributeSet *set)
{
    const Name *name = string_argument(sema, attribute, 0);
    set->arguments.visibility = name ? visibility_named(name->text) : DECLARED_DEFAULT;
    if (!set->arguments.visibility)
        reject_arguments(sema, attribute, "\"default\", \"hidden\", \"protected\" or \"internal\"");
}

/* ---- The table ---- */

typedef struct KnownAttribute {
    const char *name;
    uint32_t flags;
    AttributeReader *read;
} KnownAttribute;

static const KnownAttribute known_attributes[] = {
#define ATTRIBUTE(name, flags, reader) {name, flags, reader},
#include "frontend/sema/declaration/attributes.def"
#undef ATTRIBUTE
};

static int compare_with_attribute(const void *name, const void *attribute)
{
    return strcmp(name, ((const KnownAttribute *)attribute)->name);
}

static const KnownAttribute *find_attribute(const char *name)
{
    char space[MAX_WORD_LENGTH];
    name = strcmp(name, "_Noreturn") == 0 ? "noreturn" : bare_word(name, space);
    return bsearch(name, known_attributes, COUNT_OF(known_attributes), sizeof *known_attributes,
                   compare_with_attribute);
}

AttributeForm attribute_form(const Name *name)
{
    const KnownAttribute *known = find_attribute(name->text);
    if (!known || !known->read || known->read == refuse)
        return ARGUMENTS_SKIPPED;
    bool takes_word = known->read == read_cleanup || known->read == read_format ||
                      known->read == read_malloc || known->read == read_mode;
    return takes_word ? ARGUMENTS_WORD_FIRST : ARGUMENTS_EXPRESSIONS;
}

bool has_attribute(const char *name)
{
    const KnownAttribute *known = find_attribute(name);
    return known && known->read != refuse && strncmp(known->name, "target", 6) != 0;
}

long c_attribute_version(const char *name)
{
    static const char *const standard[] = {"deprecated", "fallthrough", "maybe_unused",
                                           "nodiscard",  "noreturn",    "reproducible",
                                           "unsequenced"};
    const KnownAttribute *known = find_attribute(name);
    for (size_t i = 0; known && i < COUNT_OF(standard); i++) {
        if (strcmp(known->name, standard[i]) == 0)
            return 202311;
    }
    return 0;
}

Attribute *new_attribute(Sema *sema, Token name)
{
    Attribute *attribute = arena_new(&sema->temporary, Attribute);
    attribute->name = name.name;
    attribute->location = name.location;
    return attribute;
}

Attribute *new_prefixed_attribute(Sema *sema, Token prefix, Token name)
{
    char space[MAX_WORD_LENGTH];
    if (strcmp(bare_word(prefix.name->text, space), "gnu") != 0) {
        const char *whole =
            arena_format(&sema->temporary, "%s::%s", prefix.name->text, name.name->text);
        name.name = intern_string(&sema->context->names, whole);
    }
    return new_attribute(sema, name);
}

Attribute *join_attributes(Attribute *earlier, Attribute *later)
{
    if (!earlier || !later)
        return later ? later : earlier;
    Attribute *oldest = later;
    while (oldest->previous)
        oldest = oldest->previous;
    oldest->previous = earlier;
    return later;
}

Attribute *extract_alignment(Attribute **list)
{
    Attribute *extracted = NULL;
    while (*list) {
        Attribute *attribute = *list;
        const KnownAttribute *known = find_attribute(attribute->name->text);
        if (known && known->read == read_aligned) {
            *list = attribute->previous;
            attribute->previous = extracted;
            extracted = attribute;
        } else {
            list = &attribute->previous;
        }
    }
    return extracted;
}

void read_attributes(Sema *sema, const Attribute *list, AttributeSet *set)
{
    for (; list; list = list->previous) {
        const KnownAttribute *known = find_attribute(list->name->text);
        if (!known) {
            warning_at(sema->context, WARNING_ATTRIBUTES, list->location,
                       "unknown attribute '%s' is ignored", list->name->text);
            continue;
        }
        set->flags |= known->flags;
        if (known->read) {
            set->has_arguments = true;
            known->read(sema, list, set);
        }
    }
}

/* ---- Effects ---- */

static const struct Mode {
    const char *name;
    CTypeKind kind;
    bool is_complex;
} modes[] = {
    {"QI", CTYPE_CHAR, false},      {"byte", CTYPE_CHAR, false},
    {"HI", CTYPE_SHORT, false},     {"SI", CTYPE_INT, false},
    {"DI", CTYPE_LONG, false},      {"word", CTYPE_LONG, false},
    {"pointer", CTYPE_LONG, false}, {"unwind_word", CTYPE_LONG, false},
    {"TI", CTYPE_INT128, false},    {"SF", CTYPE_FLOAT, false},
    {"DF", CTYPE_DOUBLE, false},    {"XF", CTYPE_LONG_DOUBLE, false},
    {"TF", CTYPE_FLOAT128, false},  {"SC", CTYPE_FLOAT, true},
    {"DC", CTYPE_DOUBLE, true},     {"XC", CTYPE_LONG_DOUBLE, true},
    {"TC", CTYPE_FLOAT128, true},
};

/* NULL if the mode does not suit `type`, or the target. */
static const CType *type_in_mode(Sema *sema, const CType *type, const struct Mode *mode)
{
    const CType *model = basic_type(sema, mode->kind);
    if (mode->kind == CTYPE_LONG_DOUBLE && model->format != REAL_X87)
        return NULL;
    if (mode->is_complex)
        return type->kind == CTYPE_COMPLEX ? complex_type(sema, model) : NULL;
    if (ctype_is_floating(model))
        return ctype_is_floating(type) ? model : NULL;
    return ctype_is_integer(type) ? integer_type_of_size(sema, model->size, ctype_is_signed(type))
                                  : NULL;
}

static const CType *type_with_mode(Sema *sema, const CType *type, const Attribute *request)
{
    char space[MAX_WORD_LENGTH];
    const char *name = bare_word(request->word->text, space);
    for (const struct Mode *mode = modes; mode < modes + COUNT_OF(modes); mode++) {
        const CType *result = strcmp(name, mode->name) == 0 ? type_in_mode(sema, type, mode) : NULL;
        if (result)
            return result;
    }
    error_at(sema->context, request->location, "mode '%s' is not supported for %s", name,
             quoted_type(sema, type));
    return basic_type(sema, CTYPE_ERROR);
}

static const CType *type_with_vector_size(Sema *sema, const CType *element,
                                          const Attribute *request)
{
    uint32_t size = integer_argument(sema, request, 0, MAX_VECTOR_SIZE);
    if (!ctype_is_real(element) || element->kind == CTYPE_BOOL)
        error_at(sema->context, request->location, "a vector cannot have elements of type %s",
                 quoted_type(sema, element));
    else if (!is_power_of_2(size) || size < ctype_size(element))
        reject_arguments(sema, request, "the size of the element times a power of two");
    else
        return c_vector_type(sema, ctype_underlying(element), size / ctype_size(element));
    return basic_type(sema, CTYPE_ERROR);
}

const CType *apply_type_attributes(Sema *sema, const CType *type, const AttributeSet *set)
{
    if (!set->mode && !set->vector_size)
        return type;
    const CType *result = unqualified_type(sema, type);
    if (set->mode && result->kind != CTYPE_ERROR)
        result = type_with_mode(sema, result, set->mode);
    if (set->vector_size && result->kind != CTYPE_ERROR)
        result = type_with_vector_size(sema, result, set->vector_size);
    return qualified_type(sema, result, type->qualifiers);
}

static void merge_arguments(AttributeArguments *known, const AttributeArguments *added)
{
    known->section = added->section ?: known->section;
    known->alias = added->alias ?: known->alias;
    known->deprecation = added->deprecation ?: known->deprecation;
    known->constructor_priority = added->constructor_priority ?: known->constructor_priority;
    known->destructor_priority = added->destructor_priority ?: known->destructor_priority;
    known->visibility = added->visibility ?: known->visibility;
    if (added->format_style) {
        known->format_style = added->format_style;
        known->format_position = added->format_position;
        known->first_formatted_position = added->first_formatted_position;
    }
}

void apply_attributes(Sema *sema, Declaration *declaration, const AttributeSet *set)
{
    declaration->attributes |= set->flags;
    declaration->alignment = MAX(declaration->alignment, set->alignment);
    if (set->has_arguments) {
        AttributeArguments *arguments =
            arena_copy(&sema->permanent, declaration->arguments, sizeof *arguments);
        merge_arguments(arguments, &set->arguments);
        declaration->arguments = arguments;
    }
}

const CType *attributed_type(Sema *sema, const CType *type, const AttributeSet *set)
{
    if (set->flags & ATTRIBUTE_TRANSPARENT_UNION && type->kind == CTYPE_UNION)
        type->tag->is_transparent_union = type->tag->members.count > 0;
    if (!set->alignment && !(set->flags & ATTRIBUTE_MAY_ALIAS))
        return type;
    CType *result = copy_type(sema, type);
    result->alignment = set->alignment ?: type->alignment;
    result->may_alias |= (set->flags & ATTRIBUTE_MAY_ALIAS) != 0;
    if (type->unqualified)
        result->unqualified = attributed_type(sema, type->unqualified, set);
    return result;
}

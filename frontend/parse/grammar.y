/* The grammar of C23, with C89's habits, GNU C and Mini-C. The actions only call sema.
 *
 * Precedence settles the operators, the dangling `else`, and three other choices, each in favour
 * of reading on: a typedef name is a type wherever a type may still come (C17 6.7.6.3p11); a list
 * of attributes is as long as it can be; and so is the type of an enum.
 *
 * The scanner tells typedef names from other identifiers. It may do so one token before a scope
 * closes, so the statements that can end with a lookahead have it look again. */

%require "3.6"
%define api.pure full
%define api.prefix {grammar_}
%define api.token.prefix {SYMBOL_}
%define api.location.type {SourceRange}
%define api.value.type union
%define parse.error custom
%locations
%expect 0
%parse-param {Parser *parser} {Sema *sema}
%lex-param {Parser *parser}

%code requires {
#include "frontend/sema/declaration.h"
#include "frontend/sema/expression.h"
#include "frontend/sema/initializer.h"
#include "frontend/sema/record.h"
#include "frontend/sema/statement.h"

typedef struct Parser Parser;
}

%code {
#include "frontend/parallel/directive.h"
#include "frontend/parse/parser.h"
#include "frontend/sema/scope.h"
#include "frontend/sema/unknown.h"

#define YYMAXDEPTH MAX_PARSER_DEPTH
#define YYMALLOC(size) arena_reserve(&sema->permanent, size)
#define YYFREE(memory) ((void)(memory))

#define YYLLOC_DEFAULT(result, parts, count)                                                    \
    ((result) = (SourceRange){(count) ? YYRHSLOC(parts, 1).first : YYRHSLOC(parts, 0).last,     \
                              YYRHSLOC(parts, count).last})

/* After a scope has closed under the lookahead. */
#define LOOK_AGAIN() (yychar = reclassify(parser, yychar))

/* Skips what is left of the broken declaration or statement. */
#define RECOVER(level)                                                                          \
    do {                                                                                        \
        bool can_go_on = recover(parser, yychar != SYMBOL_GRAMMAR_EMPTY, level);                \
        yyclearin;                                                                              \
        yyerrok;                                                                                \
        if (!can_go_on)                                                                         \
            YYABORT;                                                                            \
    } while (0)

#define BINARY(operator, left, right, at) check_binary(sema, OPERATOR_##operator, left, right, (at).first)
}

%token START_UNIT START_EXPRESSION START_TYPE
%token <Token> IDENTIFIER TYPEDEF_NAME NUMBER CHARACTER STRING
%token <Token> ATTRIBUTE_WORD
%token <TokenList *> STANDALONE_DIRECTIVE PREFIX_DIRECTIVE

/* These stand for several keywords or operators, told apart by Token.number. */
%token <Token> STORAGE_CLASS MODIFIER QUALIFIER TYPE_WORD RECORD ENUM TYPEOF COMPLEX_PART UPDATE

%token ALIGNAS ALIGNOF ASM ATOMIC ATTRIBUTE BREAK CASE CONTINUE DEFAULT DO ELSE FOR FUNCTION_NAME
%token GENERIC GOTO IF LOCAL_LABEL PARALLEL RETURN SIZEOF STATIC_ASSERT SWITCH WHILE
%token EXTENSION /* dropped by the scanner */
%token CHOOSE_EXPR CONVERT_VECTOR OFFSETOF TYPES_COMPATIBLE VA_ARG
%token ARROW "->" PLUS_PLUS "++" MINUS_MINUS "--" SHIFT_LEFT "<<" SHIFT_RIGHT ">>" ELLIPSIS "..."
%token LESS_EQUAL "<=" GREATER_EQUAL ">=" EQUAL "==" NOT_EQUAL "!=" AND_AND "&&" OR_OR "||"
%token ATTRIBUTE_BRACKET /* the first of `[[` */
%token ENUM_COLON        /* in `enum E : T` */

%precedence STOP
%precedence ELSE TYPEDEF_NAME TYPE_WORD ATTRIBUTE ATTRIBUTE_BRACKET
%right '=' UPDATE
%right '?'
%left "||"
%left "&&"
%left '|'
%left '^'
%left '&'
%left "==" "!="
%left '<' '>' "<=" ">="
%left "<<" ">>"
%left '+' '-'
%left '*' '/' '%'
%precedence PREFIX
%precedence '(' '[' '.' "->" "++" "--"
%precedence TYPE_OPERAND

%type <Token> name attribute_name specifier_word
%type <TokenList *> string
%type <Expression *> value expression optional_expression optional_value condition for_condition
%type <Expression *> alignment
%type <Guard *> and_guard or_guard question colon
%type <ExpressionList> argument_list
%type <AssociationList> associations
%type <Association> association
%type <TypeName *> type_name
%type <Attribute *> attributes optional_attributes attribute_group standard_attributes grouping
%type <Attribute *> attribute_list attribute attribute_head attribute_opening
%type <Specifiers *> specifiers typed untyped file_specifiers qualifiers array_qualifiers
%type <Specifiers *> declared declarators file_declared file_declarators member_declarators
%type <Specifiers *> enum_type enum_words
%type <NamedType *> named_type typeof
%type <TagHead *> record_head members enum_head enum_body enumerators
%type <Declarator *> full_declarator declarator direct_declarator member_declarator brackets
%type <Declarator *> abstract_declarator direct_abstract_declarator optional_abstract
%type <Declarator *> parameter_declarator
%type <ParameterList *> parameters parameter_list identifier_list
%type <InitializerSyntax *> initializer braces optional_initializer designated
%type <InitializerList> initializer_list
%type <DesignatorList> designators member_path
%type <Designator *> designator index
%type <StatementList> declaration block_items labels
%type <Statement *> block_statement body unlabelled plain label for_loop for_clause
%type <Statement *> block_start value_block_start parallel directive
%type <AssemblyParts *> assembly assembly_section assembly_items
%type <AssemblyItem *> assembly_item
%type <bool> assembly_qualifiers

/* Error recovery undoes what the symbols that it discards have begun. */
%destructor { leave_statement(sema, @$.last); } if while do for switch parallel directive
%destructor { close_scope(sema); } scope
%destructor { parser->unclosed_braces++; } '{'
%destructor { parser->unclosed_braces--; } '}'
%destructor { parser->unclosed_parentheses++; } '(' '[' attribute_opening
%destructor { parser->unclosed_parentheses--; } ')' ']'
%destructor { parser->unclosed_braces++; finish_enum(sema, $$, NULL, @$.last); } enum_body enumerators
%destructor { doubt_name(sema, $$->name); } full_declarator declarator direct_declarator

%%

start
    : START_UNIT unit
    | START_EXPRESSION expression                   { parser->expression = $2; }
    | START_TYPE type_name                          { parser->type = $2->type; }
    ;

unit
    : %empty
    | unit external_declaration                     { end_external_declaration(parser); }
    | unit error                                    { RECOVER(AT_FILE_SCOPE); end_external_declaration(parser); }
    ;

external_declaration
    : file_declarators semicolon
    | specifiers semicolon                          { check_empty_declaration(sema, $1); }
    | function_head parameter_declarations '{'      { begin_function_body(sema, @3.first); }
      block_items '}'                               { finish_function_body(sema, $5, @6.first); LOOK_AGAIN(); }
    | static_assertion
    | ASM '(' string ')' semicolon                  { add_file_scope_assembly(sema, $3); }
    | STANDALONE_DIRECTIVE                          { begin_directive(sema, NULL, $1); }
    | attributes ';'
    | ';'
    ;

semicolon
    : ';'
    | error                                         { RECOVER(IN_BRACES); }
    ;

name: IDENTIFIER | TYPEDEF_NAME ;

string
    : STRING                                        { $$ = append_token(sema, NULL, $1); }
    | string STRING                                 { $$ = append_token(sema, $1, $2); }
    ;

scope: %empty { open_scope(sema); } ;

/* ---- Expressions ---- */

expression
    : value
    | expression ',' value                          { $$ = check_comma(sema, $1, $3, @2.first); }
    ;

optional_expression: %empty { $$ = NULL; } | expression ;

value
    : IDENTIFIER                                    { $$ = check_name(sema, $1.name, @1.first, $1.number); }
    | NUMBER                                        { $$ = check_number(sema, $1); }
    | CHARACTER                                     { $$ = check_character(sema, $1); }
    | string                                        { $$ = check_string(sema, $1); }
    | FUNCTION_NAME                                 { $$ = check_function_name(sema, @1.first); }
    | '(' expression ')'                            { $$ = spanning($2, @$); $$->is_parenthesized = true; }
    | '(' value_block_start block_items '}' ')'     { $$ = finish_statement_expression(sema, $3, @$); }
    | '(' type_name ')' braces                      { $$ = check_compound_literal(sema, $2, $4, @$); }
    | GENERIC '(' value ',' associations ')'        { $$ = check_generic(sema, $3, &$5, @$); }
    | VA_ARG '(' value ',' type_name ')'            { $$ = check_va_arg(sema, $3, $5, @$); }
    | CONVERT_VECTOR '(' value ',' type_name ')'    { $$ = check_convert_vector(sema, $3, $5, @$); }
    | OFFSETOF '(' type_name ',' member_path ')'    { $$ = check_offsetof(sema, $3, $5.first, @$); }
    | TYPES_COMPATIBLE '(' type_name ',' type_name ')' { $$ = check_types_compatible(sema, $3, $5, @$); }
    | CHOOSE_EXPR '(' value ',' value ',' value ')' { $$ = spanning(check_choice(sema, $3, $5, $7), @$); }

    | value '[' expression ']'                      { $$ = check_subscript(sema, $1, $3, @4.first); }
    | value '(' ')'                                 { $$ = check_call(sema, $1, &(ExpressionList){0}, @3.first); }
    | value '(' argument_list ')'                   { $$ = check_call(sema, $1, &$3, @4.first); }
    | value '.' name                                { $$ = check_member(sema, $1, false, @2.first, $3.name, @3.first); }
    | value "->" name                               { $$ = check_member(sema, $1, true, @2.first, $3.name, @3.first); }
    | value "++"                                    { $$ = check_increment(sema, OPERATOR_ADD, $1, true, @2.first); }
    | value "--"                                    { $$ = check_increment(sema, OPERATOR_SUBTRACT, $1, true, @2.first); }

    | "++" value %prec PREFIX                       { $$ = check_increment(sema, OPERATOR_ADD, $2, false, @1.first); }
    | "--" value %prec PREFIX                       { $$ = check_increment(sema, OPERATOR_SUBTRACT, $2, false, @1.first); }
    | '&' value %prec PREFIX                        { $$ = check_address(sema, $2, @1.first); }
    | '*' value %prec PREFIX                        { $$ = check_dereference(sema, $2, @1.first); }
    | '+' value %prec PREFIX                        { $$ = check_unary(sema, UNARY_PLUS, $2, @1.first); }
    | '-' value %prec PREFIX                        { $$ = check_unary(sema, UNARY_MINUS, $2, @1.first); }
    | '~' value %prec PREFIX                        { $$ = check_unary(sema, UNARY_COMPLEMENT, $2, @1.first); }
    | '!' value %prec PREFIX                        { $$ = check_unary(sema, UNARY_NOT, $2, @1.first); }
    | "&&" name                                     { $$ = check_label_address(sema, $2, @1.first); }
    | COMPLEX_PART value %prec PREFIX               { $$ = check_complex_part(sema, $2, $1.number, @1.first); }
    | '(' type_name ')' value %prec PREFIX          { parser->latest_cast = $$ = check_cast(sema, $2, $4, @$); }
    | sizeof value %prec PREFIX                     { sema->unevaluated--; $$ = check_sizeof(sema, refuse_cast(parser, $2), @$); }
    | sizeof '(' type_name ')' %prec TYPE_OPERAND   { sema->unevaluated--; $$ = check_sizeof_type(sema, $3, @$); }
    | ALIGNOF value %prec PREFIX                    { $$ = check_alignof(sema, refuse_cast(parser, $2), @$); }
    | ALIGNOF '(' type_name ')' %prec TYPE_OPERAND  { $$ = check_alignof_type(sema, $3, @$); }

    | value '*' value                               { $$ = BINARY(MULTIPLY, $1, $3, @2); }
    | value '/' value                               { $$ = BINARY(DIVIDE, $1, $3, @2); }
    | value '%' value                               { $$ = BINARY(REMAINDER, $1, $3, @2); }
    | value '+' value                               { $$ = BINARY(ADD, $1, $3, @2); }
    | value '-' value                               { $$ = BINARY(SUBTRACT, $1, $3, @2); }
    | value "<<" value                              { $$ = BINARY(SHIFT_LEFT, $1, $3, @2); }
    | value ">>" value                              { $$ = BINARY(SHIFT_RIGHT, $1, $3, @2); }
    | value '<' value                               { $$ = BINARY(LESS, $1, $3, @2); }
    | value '>' value                               { $$ = BINARY(GREATER, $1, $3, @2); }
    | value "<=" value                              { $$ = BINARY(LESS_EQUAL, $1, $3, @2); }
    | value ">=" value                              { $$ = BINARY(GREATER_EQUAL, $1, $3, @2); }
    | value "==" value                              { $$ = BINARY(EQUAL, $1, $3, @2); }
    | value "!=" value                              { $$ = BINARY(NOT_EQUAL, $1, $3, @2); }
    | value '&' value                               { $$ = BINARY(AND, $1, $3, @2); }
    | value '^' value                               { $$ = BINARY(XOR, $1, $3, @2); }
    | value '|' value                               { $$ = BINARY(OR, $1, $3, @2); }
    | and_guard value %prec "&&"                    { $$ = check_logical(sema, EXPRESSION_LOGICAL_AND, $1, $2); }
    | or_guard value %prec "||"                     { $$ = check_logical(sema, EXPRESSION_LOGICAL_OR, $1, $2); }
    | colon value %prec '?'                         { $$ = check_conditional(sema, $1, $2); }
    | value '=' value                               { $$ = check_assignment(sema, $1, $3, @2.first); }
    | value UPDATE value                            { $$ = check_update(sema, $2.number, $1, $3, @2.first); }
    ;

sizeof: SIZEOF                                      { sema->unevaluated++; } ;
and_guard: value "&&"                               { $$ = begin_guard(sema, $1, true, @2.first); } ;
or_guard: value "||"                                { $$ = begin_guard(sema, $1, false, @2.first); } ;
question: value '?'                                 { $$ = begin_guard(sema, $1, true, @2.first); } ;
colon: question optional_expression ':'             { $$ = invert_guard(sema, $1, $2); } ;

argument_list
    : value                                         { $$ = (ExpressionList){0}; vector_push(&sema->temporary, &$$, $1); }
    | argument_list ',' value                       { $$ = $1; vector_push(&sema->temporary, &$$, $3); }
    ;

associations
    : association                                   { $$ = (AssociationList){0}; vector_push(&sema->temporary, &$$, $1); }
    | associations ',' association                  { $$ = $1; vector_push(&sema->temporary, &$$, $3); }
    ;

association
    : type_name ':' value                           { $$ = (Association){$1->type, $3}; $3->begin = @1.first; }
    | DEFAULT ':' value                             { $$ = (Association){NULL, $3}; $3->begin = @1.first; }
    ;

member_path
    : name                                          { $$.first = $$.last = new_designator(sema, $1.name, NULL, NULL, @1.first); }
    | member_path designator                        { $$ = (DesignatorList){$1.first, $1.last->next = $2}; }
    ;

/* ---- Declarations ---- */

declaration
    : declarators semicolon                         { $$ = $1->statements; }
    | specifiers semicolon                          { check_empty_declaration(sema, $1); $$ = (StatementList){0}; }
    ;

declarators: declared optional_initializer          { $$ = finish_declarator(sema, $1, $2); } ;

declared
    : specifiers full_declarator                    { $$ = begin_declarator(sema, $1, $2); }
    | declarators ',' optional_attributes full_declarator { $$ = begin_declarator(sema, $1, with_attributes($4, $3)); }
    ;

/* At file scope C89 needs no specifiers at all. */
file_specifiers
    : specifiers
    | optional_attributes                           { $$ = finish_specifiers(sema, new_specifiers(sema, @1.last, $1)); }
    ;

file_declarators: file_declared optional_initializer { $$ = finish_declarator(sema, $1, $2); } ;

file_declared
    : file_specifiers full_declarator               { $$ = begin_declarator(sema, $1, $2); }
    | file_declarators ',' optional_attributes full_declarator { $$ = begin_declarator(sema, $1, with_attributes($4, $3)); }
    ;

function_head
    : file_specifiers full_declarator               { if (!begin_function_head(parser, $1, $2, yychar)) YYERROR; LOOK_AGAIN(); }
    ;

parameter_declarations: %empty | parameter_declarations declaration ;

static_assertion
    : STATIC_ASSERT '(' value ')' semicolon         { check_static_assertion(sema, $3, NULL); }
    | STATIC_ASSERT '(' value ',' string ')' semicolon { check_static_assertion(sema, $3, $5); }
    ;

/* ---- Specifiers ---- */

specifiers
    : typed %prec STOP                              { $$ = finish_specifiers(sema, $1); }
    | untyped %prec STOP                            { $$ = finish_specifiers(sema, $1); }
    ;

/* Attributes alone are not yet specifiers: they may begin a statement or a declarator. */
untyped
    : specifier_word                                { $$ = add_keyword(sema, new_specifiers(sema, @1.first, NULL), $1); }
    | attributes specifier_word                     { $$ = add_keyword(sema, new_specifiers(sema, @2.first, $1), $2); }
    | untyped specifier_word                        { $$ = add_keyword(sema, $1, $2); }
    | alignment                                     { $$ = add_alignment(sema, new_specifiers(sema, @1.first, NULL), $1); }
    | attributes alignment                          { $$ = add_alignment(sema, new_specifiers(sema, @2.first, $1), $2); }
    | untyped alignment                             { $$ = add_alignment(sema, $1, $2); }
    | untyped attribute_group                       { $$ = add_attributes($1, $2); }
    ;

typed
    : TYPE_WORD                                     { $$ = add_type_word(sema, new_specifiers(sema, @1.first, NULL), $1); }
    | TYPEDEF_NAME                                  { $$ = add_typedef_name(sema, new_specifiers(sema, @1.first, NULL), $1); }
    | named_type                                    { $$ = add_named_type(sema, new_specifiers(sema, @1.first, NULL), $1); }
    | attributes TYPE_WORD                          { $$ = add_type_word(sema, new_specifiers(sema, @2.first, $1), $2); }
    | attributes TYPEDEF_NAME                       { $$ = add_typedef_name(sema, new_specifiers(sema, @2.first, $1), $2); }
    | attributes named_type                         { $$ = add_named_type(sema, new_specifiers(sema, @2.first, $1), $2); }
    | untyped TYPE_WORD                             { $$ = add_type_word(sema, $1, $2); }
    | untyped TYPEDEF_NAME                          { $$ = add_typedef_name(sema, $1, $2); }
    | untyped named_type                            { $$ = add_named_type(sema, $1, $2); }
    | typed TYPE_WORD                               { $$ = add_type_word(sema, $1, $2); }
    | typed named_type                              { $$ = add_named_type(sema, $1, $2); }
    | typed specifier_word                          { $$ = add_keyword(sema, $1, $2); }
    | typed alignment                               { $$ = add_alignment(sema, $1, $2); }
    | typed attribute_group                         { $$ = add_attributes($1, $2); }
    ;

specifier_word
    : STORAGE_CLASS                                 { $$ = $1; $$.kind = SPECIFIER_STORAGE_CLASS; }
    | MODIFIER                                      { $$ = $1; $$.kind = SPECIFIER_MODIFIER; }
    | QUALIFIER                                     { $$ = $1; $$.kind = SPECIFIER_QUALIFIER; }
    ;

alignment
    : ALIGNAS '(' value ')'                         { $$ = $3; }
    | ALIGNAS '(' type_name ')'                     { $$ = check_alignof_type(sema, $3, @$); }
    ;

named_type
    : typeof
    | ATOMIC '(' type_name ')'                      { $$ = atomic_specifier(sema, $3, @1.first); }
    | RECORD optional_attributes name               { $$ = mention_tag(sema, new_tag_head(sema, $1, $2, &$3)); }
    | members '}' optional_attributes               { $$ = finish_record(sema, $1, $3, @2.first); }
    | member_declarators '}' optional_attributes    { warn_about_last_member(sema, @2.first); $$ = finish_record(sema, $1->record, $3, @2.first); }
    | ENUM optional_attributes name                 { $$ = mention_tag(sema, new_tag_head(sema, $1, $2, &$3)); }
    | enum_head ENUM_COLON enum_type                { $$ = mention_tag(sema, fix_enum_type(sema, $1, $3)); }
    | enumerators optional_comma '}' optional_attributes { $$ = finish_enum(sema, $1, $4, @3.first); }
    ;

typeof
    : TYPEOF '(' expression ')'                     { $$ = typeof_specifier(sema, check_typeof(sema, $3), $1.number, @1.first); }
    | TYPEOF '(' type_name ')'                      { $$ = typeof_specifier(sema, $3, $1.number, @1.first); }
    ;

type_name: specifiers optional_abstract             { $$ = check_type_name(sema, $1, $2); } ;

/* ---- Structs, unions and enums ---- */

record_head
    : RECORD optional_attributes                    { $$ = new_tag_head(sema, $1, $2, NULL); }
    | RECORD optional_attributes name               { $$ = new_tag_head(sema, $1, $2, &$3); }
    ;

members
    : record_head '{'                               { $$ = begin_tag_body(sema, $1); }
    | member_declarators semicolon                  { $$ = $1->record; }
    | members specifiers ';'                        { add_anonymous_member(sema, $1, $2); }
    | members static_assertion
    | members ';'
    | members error                                 { RECOVER(IN_BRACES); }
    ;

member_declarators
    : members specifiers member_declarator          { $$ = $2; $$->record = $1; add_member(sema, $$, $3); }
    | member_declarators ',' optional_attributes member_declarator { add_member(sema, $1, with_attributes($4, $3)); }
    ;

member_declarator
    : declarator optional_attributes                { $$ = with_attributes($1, $2); }
    | declarator ':' value optional_attributes      { $$ = with_attributes($1, $4); $$->width = $3; }
    | ':' value optional_attributes                 { $$ = with_attributes(name_declarator(sema, NULL, @1.first), $3); $$->width = $2; }
    ;

enum_head
    : ENUM optional_attributes                      { $$ = new_tag_head(sema, $1, $2, NULL); }
    | ENUM optional_attributes name                 { $$ = new_tag_head(sema, $1, $2, &$3); }
    ;

enum_type
    : enum_words %prec STOP                         { $$ = finish_specifiers(sema, $1); }
    | TYPEDEF_NAME                                  { $$ = finish_specifiers(sema, add_typedef_name(sema, new_specifiers(sema, @1.first, NULL), $1)); }
    | typeof                                        { $$ = finish_specifiers(sema, add_named_type(sema, new_specifiers(sema, @1.first, NULL), $1)); }
    ;

enum_words
    : TYPE_WORD                                     { $$ = add_type_word(sema, new_specifiers(sema, @1.first, NULL), $1); }
    | enum_words TYPE_WORD                          { $$ = add_type_word(sema, $1, $2); }
    ;

enum_body
    : enum_head '{'                                 { $$ = begin_tag_body(sema, $1); }
    | enum_head ENUM_COLON enum_type '{'            { $$ = begin_tag_body(sema, fix_enum_type(sema, $1, $3)); }
    ;

enumerators
    : enum_body name optional_attributes optional_value { $$ = $1; add_enumerator(sema, $1->tag, $2, $3, $4); }
    | enumerators ',' name optional_attributes optional_value { $$ = $1; add_enumerator(sema, $1->tag, $3, $4, $5); }
    ;

optional_value: %empty { $$ = NULL; } | '=' value { $$ = $2; } ;
optional_comma: %empty | ',' ;

/* ---- Declarators ---- */

full_declarator
    : declarator optional_attributes                { $$ = with_attributes($1, $2); }
    | declarator ASM '(' string ')' optional_attributes { $$ = with_assembly_name(sema, with_attributes($1, $6), $4); }
    ;

declarator
    : direct_declarator %prec STOP                  { $$ = $1; }
    | '*' qualifiers declarator                     { $$ = pointer_declarator(sema, $2, $3, @1.first); }
    ;

/* Before it is known whether a parenthesis groups or starts parameters, it opens a scope. */
direct_declarator
    : name                                          { $$ = name_declarator(sema, $1.name, @1.first); }
    | '(' scope grouping declarator ')'             { dissolve_scope(sema); $$ = with_attributes($4, $3); }
    | direct_declarator brackets                    { $$ = wrap_declarator(sema, $2, $1); }
    | direct_declarator '(' scope parameters ')'    { $$ = function_declarator(sema, $1, $4, @2.first); }
    | direct_declarator '(' scope identifier_list ')' { $$ = function_declarator(sema, $1, $4, @2.first); }
    | direct_declarator standard_attributes         { $$ = with_attributes($1, $2); }
    ;

grouping: %empty %prec STOP { $$ = NULL; } | attributes %prec STOP ;

optional_abstract: %empty { $$ = NULL; } | abstract_declarator ;

abstract_declarator
    : direct_abstract_declarator
    | '*' qualifiers %prec STOP                     { $$ = pointer_declarator(sema, $2, NULL, @1.first); }
    | '*' qualifiers abstract_declarator            { $$ = pointer_declarator(sema, $2, $3, @1.first); }
    ;

direct_abstract_declarator
    : '(' scope grouping abstract_declarator ')'    { dissolve_scope(sema); $$ = with_attributes($4, $3); }
    | brackets                                      { $$ = wrap_declarator(sema, $1, NULL); }
    | direct_abstract_declarator brackets           { $$ = wrap_declarator(sema, $2, $1); }
    | '(' scope parameters ')'                      { $$ = function_declarator(sema, NULL, $3, @1.first); }
    | direct_abstract_declarator '(' scope parameters ')' { $$ = function_declarator(sema, $1, $4, @2.first); }
    ;

brackets
    : '[' array_qualifiers ']'                      { $$ = array_declarator(sema, $2, NULL, @1.first); }
    | '[' array_qualifiers value ']'                { $$ = array_declarator(sema, $2, $3, @1.first); }
    | '[' array_qualifiers '*' ']'                  { $$ = array_declarator(sema, $2, NULL, @1.first); $$->is_star = true; }
    ;

qualifiers
    : %empty                                        { $$ = NULL; }
    | qualifiers QUALIFIER                          { $$ = $1 ?: new_specifiers(sema, @2.first, NULL); $$->qualifiers |= $2.number; }
    | qualifiers attribute_group                    { $$ = add_attributes($1 ?: new_specifiers(sema, @2.first, NULL), $2); }
    ;

array_qualifiers
    : %empty                                        { $$ = NULL; }
    | array_qualifiers attribute_group
    | array_qualifiers specifier_word               { $$ = add_keyword(sema, $1 ?: new_specifiers(sema, @2.first, NULL), $2); }
    ;

parameters
    : %empty                                        { $$ = new_parameter_list(sema); }
    | "..."                                         { $$ = new_parameter_list(sema); $$->is_variadic = true; }
    | parameter_list
    | parameter_list ',' "..."                      { $$ = $1; $$->is_variadic = true; }
    ;

parameter_list
    : specifiers parameter_declarator               { $$ = add_parameter(sema, new_parameter_list(sema), $1, $2); }
    | parameter_list ',' specifiers parameter_declarator { $$ = add_parameter(sema, $1, $3, $4); }
    ;

parameter_declarator
    : %empty                                        { $$ = NULL; }
    | declarator optional_attributes                { $$ = with_attributes($1, $2); }
    | abstract_declarator optional_attributes       { $$ = with_attributes($1, $2); }
    ;

identifier_list
    : IDENTIFIER                                    { $$ = add_old_style_parameter(sema, new_parameter_list(sema), $1); }
    | identifier_list ',' IDENTIFIER                { $$ = add_old_style_parameter(sema, $1, $3); }
    ;

/* ---- Attributes ---- */

optional_attributes: %empty %prec STOP { $$ = NULL; } | attributes %prec STOP ;

attributes
    : attribute_group
    | attributes attribute_group                    { $$ = join_attributes($1, $2); }
    ;

attribute_group
    : ATTRIBUTE '(' '(' attribute_list ')' ')'      { $$ = $4; }
    | standard_attributes
    ;

standard_attributes: ATTRIBUTE_BRACKET '[' attribute_list ']' ']' { $$ = $3; } ;

attribute_list
    : attribute
    | attribute_list ',' attribute                  { $$ = join_attributes($1, $3); }
    ;

attribute
    : %empty                                        { $$ = NULL; }
    | attribute_head
    | attribute_opening ')'
    | attribute_opening argument_list ')'               { $$ = $1; $$->arguments = $2; }
    | attribute_opening ATTRIBUTE_WORD ')'          { $$ = $1; $$->word = $2.name; }
    | attribute_opening ATTRIBUTE_WORD ',' argument_list ')' { $$ = $1; $$->word = $2.name; $$->arguments = $4; }
    ;

attribute_opening: attribute_head '('               { $$ = $1; begin_attribute_arguments(parser, $1->name); } ;

attribute_head
    : attribute_name                                { $$ = new_attribute(sema, $1); }
    | attribute_name ':' ':' attribute_name         { $$ = new_attribute(sema, $4); }
    ;

attribute_name: name | QUALIFIER | MODIFIER ;

/* ---- Initializers ---- */

optional_initializer
    : %empty                                        { $$ = NULL; }
    | '=' { begin_initializer(sema); } initializer  { $$ = $3; }
    ;

initializer
    : value                                         { $$ = new_initializer(sema, $1, NULL, @1.first); }
    | braces
    ;

braces
    : '{' '}'                                       { $$ = new_initializer(sema, NULL, NULL, @1.first); }
    | '{' initializer_list optional_comma '}'       { $$ = new_initializer(sema, NULL, $2.first, @1.first); }
    ;

initializer_list
    : designated                                    { $$ = (InitializerList){$1, $1}; }
    | initializer_list ',' designated               { $$ = (InitializerList){$1.first, $1.last->next = $3}; }
    ;

designated
    : initializer
    | designators '=' initializer                   { $$ = $3; $$->designators = $1.first; }
    | index initializer                             { $$ = $2; $$->designators = $1; }
    | name ':' initializer                          { $$ = $3; $$->designators = new_designator(sema, $1.name, NULL, NULL, @1.first); }
    ;

designators
    : designator                                    { $$ = (DesignatorList){$1, $1}; }
    | designators designator                        { $$ = (DesignatorList){$1.first, $1.last->next = $2}; }
    ;

designator
    : '.' name                                      { $$ = new_designator(sema, $2.name, NULL, NULL, @2.first); }
    | index
    ;

index
    : '[' expression ']'                            { $$ = new_designator(sema, NULL, $2, NULL, @1.first); }
    | '[' value "..." value ']'                     { $$ = new_designator(sema, NULL, $2, $4, @1.first); }
    ;

/* ---- Statements ---- */

block_start: '{'                                    { $$ = enter_scoped_statement(sema, STATEMENT_BLOCK, @1.first); } ;
value_block_start: '{'                              { $$ = begin_statement_expression(sema, @1.first); } ;

block_items
    : %empty                                        { $$ = (StatementList){0}; }
    | block_items declaration                       { $$ = $1; append_statements(&$$, $2); }
    | block_items block_statement                   { $$ = $1; append_statements(&$$, single_statement($2)); }
    | block_items static_assertion
    | block_items LOCAL_LABEL local_labels semicolon
    | block_items error                             { RECOVER(IN_BRACES); }
    ;

block_statement
    : unlabelled
    | label
    | attributes label                              { $$ = $2; }
    | STANDALONE_DIRECTIVE                          { $$ = finish_directive_statement(sema, begin_directive_statement(sema, $1), NULL); }
    ;

local_labels
    : name                                          { declare_local_label(sema, $1); }
    | local_labels ',' name                         { declare_local_label(sema, $3); }
    ;

label
    : name ':'                                      { $$ = define_label(sema, $1); }
    | CASE value ':'                                { $$ = check_case(sema, $2, NULL, @1.first); }
    | CASE value "..." value ':'                    { $$ = check_case(sema, $2, $4, @1.first); }
    | DEFAULT ':'                                   { $$ = check_default(sema, @1.first); }
    ;

/* A statement inside another is a scope of its own (C17 6.8.4p3). */
body
    : scope unlabelled                              { close_scope(sema); LOOK_AGAIN(); $$ = $2; }
    | scope labels unlabelled                       { close_scope(sema); LOOK_AGAIN(); $$ = labelled_statement(sema, $2, $3); }
    ;

labels
    : label                                         { $$ = single_statement($1); }
    | labels label                                  { $$ = $1; append_statements(&$$, single_statement($2)); }
    ;

unlabelled
    : plain
    | attributes plain                              { $$ = attributed_statement(sema, $1, $2); }
    ;

plain
    : ';'                                           { $$ = new_statement(sema, STATEMENT_EMPTY, @1.first); }
    | expression semicolon                          { $$ = check_expression_statement(sema, $1, @2.last); }
    | block_start block_items '}'                   { $$ = finish_block(sema, $2, @3.first); }
    | if condition body %prec STOP                  { $$ = finish_if(sema, $2, $3, NULL, @$.last); LOOK_AGAIN(); }
    | if condition body ELSE body                   { $$ = finish_if(sema, $2, $3, $5, @$.last); LOOK_AGAIN(); }
    | switch '(' expression ')' { begin_switch_body(sema, $3); } body { $$ = finish_switch(sema, $6, @$.last); LOOK_AGAIN(); }
    | while condition { begin_body(sema); } body    { $$ = finish_loop(sema, $2, $4, @$.last); LOOK_AGAIN(); }
    | do body { end_body(sema); } WHILE condition semicolon { $$ = finish_loop(sema, $5, $2, @$.last); }
    | for_loop
    | parallel for_loop                             { $$ = finish_directive_statement(sema, $1, $2); }
    | directive body                                { $$ = finish_directive_statement(sema, $1, $2); }
    | GOTO name semicolon                           { $$ = check_goto(sema, $2, @1.first); }
    | GOTO '*' expression semicolon                 { $$ = check_computed_goto(sema, $3, @1.first); }
    | BREAK semicolon                               { $$ = check_loop_exit(sema, STATEMENT_BREAK, @1.first); }
    | CONTINUE semicolon                            { $$ = check_loop_exit(sema, STATEMENT_CONTINUE, @1.first); }
    | RETURN optional_expression semicolon          { $$ = check_return(sema, $2, @1.first); }
    | ASM assembly_qualifiers '(' assembly ')' semicolon { $$ = finish_assembly_parts(sema, $4, $2, @1.first); }
    ;

if: IF                                              { enter_statement(sema, STATEMENT_IF, @1.first); } ;
switch: SWITCH                                      { enter_statement(sema, STATEMENT_SWITCH, @1.first); } ;
while: WHILE                                        { enter_statement(sema, STATEMENT_WHILE, @1.first); } ;
do: DO                                              { enter_statement(sema, STATEMENT_DO, @1.first); begin_body(sema); } ;
for: FOR                                            { enter_scoped_statement(sema, STATEMENT_FOR, @1.first); } ;
parallel: PARALLEL                                  { $$ = begin_parallel_statement(sema, STATEMENT_PARALLEL_FOR, @1.first); } ;
directive: PREFIX_DIRECTIVE                         { $$ = begin_directive_statement(sema, $1); } ;

condition: '(' expression ')'                       { $$ = check_condition(sema, $2); } ;

for_loop
    : for '(' for_clause for_condition ';' optional_expression ')' { set_for_clauses(sema, $3, $6); }
      body                                          { $$ = finish_loop(sema, $4, $9, @$.last); LOOK_AGAIN(); }
    ;

for_clause
    : ';'                                           { $$ = NULL; }
    | expression ';'                                { $$ = check_expression_statement(sema, $1, @2.last); }
    | declarators ';'                               { $$ = $1->statements.first; }
    ;

for_condition: %empty { $$ = NULL; } | expression   { $$ = check_condition(sema, $1); } ;

/* ---- Inline assembly ---- */

assembly_qualifiers
    : %empty                                        { $$ = false; }
    | assembly_qualifiers QUALIFIER                 { $$ = true; }
    | assembly_qualifiers MODIFIER
    | assembly_qualifiers GOTO
    ;

assembly
    : string                                        { $$ = begin_assembly_parts(sema, $1); }
    | assembly_section
    | assembly_items
    ;

assembly_section: assembly ':'                      { $$ = $1; $$->section++; } ;

assembly_items
    : assembly_section assembly_item                { add_assembly_item(sema, $1, $2); }
    | assembly_items ',' assembly_item              { add_assembly_item(sema, $1, $3); }
    ;

assembly_item
    : '[' name ']' string '(' expression ')'        { $$ = new_assembly_item(sema, $2.name, $4, $6, @1.first); }
    | string '(' expression ')'                     { $$ = new_assembly_item(sema, NULL, $1, $3, @1.first); }
    | string                                        { $$ = new_assembly_item(sema, NULL, $1, NULL, @1.first); }
    | name                                          { $$ = new_assembly_item(sema, $1.name, NULL, NULL, @1.first); }
    ;

%%

static int yyreport_syntax_error(const yypcontext_t *context, Parser *parser, Sema *sema)
{
    (void)sema;
    yysymbol_kind_t kinds[YYNTOKENS];
    int count = yypcontext_expected_tokens(context, kinds, YYNTOKENS);
    Expected expected = {0};
    for (int symbol = 0; symbol <= YYMAXUTOK; symbol++) {
        for (int i = 0; i < count; i++)
            expected.has[symbol] |= YYTRANSLATE(symbol) == kinds[i];
    }
    report_syntax_error(parser, &expected);
    return 0;
}

/* The grammar of C23, with C89's habits, GNU C and Mini-C. The actions only call sema.
 *
 * Precedence settles the operators, the dangling `else`, and three other choices, each in favour
 * of reading on: a typedef name is a type wherever a type may still come (C17 6.7.6.3p11); a list
 * of attributes is as long as it can be; and so is the type of an enum.
 *
 * The scanner tells typedef names from other identifiers. It may do so one token before a scope
 * closes, so the statements that can end with a lookahead have it look again.
 *
 * The build joins the files of this folder into one input for Bison, this one first. */

%require "3.6"
%define api.pure full
%define api.prefix {grammar_}
%define api.token.prefix {SYMBOL_}
%define api.location.type {SourceRange}
%define api.value.type union
%define parse.error custom
%locations
%expect 0
%start start
%parse-param {Parser *parser} {Sema *sema}
%lex-param {Parser *parser}

%code requires {
#include "frontend/sema/expression/conditional.h"
#include "frontend/sema/statement/assembly.h"
#include "frontend/sema/type/tag.h"

typedef struct Parser Parser;
}

%code {
#include "frontend/parallel/directive.h"
#include "frontend/parse/parser.h"
#include "frontend/sema/builtin/builtin.h"
#include "frontend/sema/declaration/declaration.h"
#include "frontend/sema/declaration/function.h"
#include "frontend/sema/expression/assignment.h"
#include "frontend/sema/expression/call.h"
#include "frontend/sema/expression/convert.h"
#include "frontend/sema/expression/designator.h"
#include "frontend/sema/expression/literal.h"
#include "frontend/sema/expression/node.h"
#include "frontend/sema/expression/operator.h"
#include "frontend/sema/expression/query.h"
#include "frontend/sema/initializer/initializer.h"
#include "frontend/sema/scope.h"
#include "frontend/sema/statement/jump.h"
#include "frontend/sema/statement/statement.h"
#include "frontend/sema/statement/switch.h"
#include "frontend/sema/type/declarator.h"
#include "frontend/sema/type/enum.h"
#include "frontend/sema/type/parameter.h"
#include "frontend/sema/type/record.h"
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

/* After a declarator inside braces. */
#define REFUSE_BODY(declarator)                                         \
    do {                                                                \
        if (yychar != '{' || !declares_function(declarator) ||          \
            !opening_bracket(parser, TOKEN_LEFT_BRACE))                 \
            break;                                                      \
        if (recover_from_inner_function(parser, declarator))            \
            YYABORT;                                                    \
        YYERROR;                                                        \
    } while (0)

#define BINARY(operation, left, right, at) \
    check_binary(sema, OPERATOR_##operation, left, right, (at).first)

/* A new list of specifiers. */
#define START(at) new_specifiers(sema, (at).first, NULL)
#define START_WITH(attributes, at) new_specifiers(sema, (at).first, attributes)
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
%token <Token> '.' ARROW "->" PLUS_PLUS "++" MINUS_MINUS "--"
%token SHIFT_LEFT "<<" SHIFT_RIGHT ">>" ELLIPSIS "..."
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

%%

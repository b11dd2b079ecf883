/* Expressions (C17 6.5). One symbol stands for every level, and precedence sorts them out. */

%type <Expression *> expression optional_expression value;
%type <Guard *> and_guard or_guard question colon;
%type <ExpressionList> argument_list;
%type <AssociationList> associations;
%type <Association> association;
%type <DesignatorList> member_path;

expression
    : value
    | expression ',' value          { $$ = check_comma(sema, $1, $3, @2.first); }
    ;

optional_expression: %empty { $$ = NULL; } | expression ;

value
    : IDENTIFIER                    { $$ = check_name(sema, $1.name, @1.first, $1.number); }
    | NUMBER                        { $$ = check_number(sema, $1); }
    | CHARACTER                     { $$ = check_character(sema, $1); }
    | string                        { $$ = check_string(sema, $1); }
    | FUNCTION_NAME                 { $$ = check_function_name(sema, @1.first); }
    | '(' expression ')'            { $$ = spanning($2, @$); $$->is_parenthesized = true; }
    | '(' value_block_start block_items '}' ')' { $$ = finish_statement_expression(sema, $3, @$); }
    | '(' type_name ')' braces      { $$ = check_compound_literal(sema, $2, $4, @$); }
    | GENERIC '(' value ',' associations ')' { $$ = check_generic(sema, $3, &$5, @$); }
    | VA_ARG '(' value ',' type_name ')' { $$ = check_va_arg(sema, $3, $5, @$); }
    | CONVERT_VECTOR '(' value ',' type_name ')' { $$ = check_convert_vector(sema, $3, $5, @$); }
    | OFFSETOF '(' type_name ',' member_path ')' { $$ = check_offsetof(sema, $3, $5.first, @$); }
    | TYPES_COMPATIBLE '(' type_name ',' type_name ')'
        { $$ = check_types_compatible(sema, $3, $5, @$); }
    | CHOOSE_EXPR '(' value ',' value ',' value ')'
        { $$ = spanning(check_choice(sema, $3, $5, $7), @$); }

    | value '[' expression ']'      { $$ = check_subscript(sema, $1, $3, @4.first); }
    | value '(' ')'                 { $$ = check_call(sema, $1, &(ExpressionList){0}, @3.first); }
    | value '(' argument_list ')'   { $$ = check_call(sema, $1, &$3, @4.first); }
    | value '.' name                { $$ = check_member(sema, $1, $2, $3); }
    | value "->" name               { $$ = check_member(sema, $1, $2, $3); }
    | value "++"                    { $$ = check_postfix_step(sema, $1, $2); }
    | value "--"                    { $$ = check_postfix_step(sema, $1, $2); }

    | "++" value %prec PREFIX       { $$ = check_prefix_step(sema, $1, $2); }
    | "--" value %prec PREFIX       { $$ = check_prefix_step(sema, $1, $2); }
    | '&' value %prec PREFIX        { $$ = check_address(sema, $2, @1.first); }
    | '*' value %prec PREFIX        { $$ = check_dereference(sema, $2, @1.first); }
    | '+' value %prec PREFIX        { $$ = check_unary(sema, UNARY_PLUS, $2, @1.first); }
    | '-' value %prec PREFIX        { $$ = check_unary(sema, UNARY_MINUS, $2, @1.first); }
    | '~' value %prec PREFIX        { $$ = check_unary(sema, UNARY_COMPLEMENT, $2, @1.first); }
    | '!' value %prec PREFIX        { $$ = check_unary(sema, UNARY_NOT, $2, @1.first); }
    | "&&" name                     { $$ = check_label_address(sema, $2, @1.first); }
    | COMPLEX_PART value %prec PREFIX { $$ = check_complex_part(sema, $2, $1.number, @1.first); }
    | '(' type_name ')' value %prec PREFIX
        { parser->latest_cast = $$ = check_cast(sema, $2, $4, @$); }
    | sizeof value %prec PREFIX
        { sema->unevaluated--; $$ = check_sizeof(sema, refuse_cast(parser, $2), @$); }
    | sizeof '(' type_name ')' %prec TYPE_OPERAND
        { sema->unevaluated--; $$ = check_sizeof_type(sema, $3, @$); }
    | ALIGNOF value %prec PREFIX    { $$ = check_alignof(sema, refuse_cast(parser, $2), @$); }
    | ALIGNOF '(' type_name ')' %prec TYPE_OPERAND { $$ = check_alignof_type(sema, $3, @$); }

    | value '*' value               { $$ = BINARY(MULTIPLY, $1, $3, @2); }
    | value '/' value               { $$ = BINARY(DIVIDE, $1, $3, @2); }
    | value '%' value               { $$ = BINARY(REMAINDER, $1, $3, @2); }
    | value '+' value               { $$ = BINARY(ADD, $1, $3, @2); }
    | value '-' value               { $$ = BINARY(SUBTRACT, $1, $3, @2); }
    | value "<<" value              { $$ = BINARY(SHIFT_LEFT, $1, $3, @2); }
    | value ">>" value              { $$ = BINARY(SHIFT_RIGHT, $1, $3, @2); }
    | value '<' value               { $$ = BINARY(LESS, $1, $3, @2); }
    | value '>' value               { $$ = BINARY(GREATER, $1, $3, @2); }
    | value "<=" value              { $$ = BINARY(LESS_EQUAL, $1, $3, @2); }
    | value ">=" value              { $$ = BINARY(GREATER_EQUAL, $1, $3, @2); }
    | value "==" value              { $$ = BINARY(EQUAL, $1, $3, @2); }
    | value "!=" value              { $$ = BINARY(NOT_EQUAL, $1, $3, @2); }
    | value '&' value               { $$ = BINARY(AND, $1, $3, @2); }
    | value '^' value               { $$ = BINARY(XOR, $1, $3, @2); }
    | value '|' value               { $$ = BINARY(OR, $1, $3, @2); }
    | and_guard value %prec "&&"    { $$ = check_logical(sema, $1, $2); }
    | or_guard value %prec "||"     { $$ = check_logical(sema, $1, $2); }
    | colon value %prec '?'         { $$ = check_conditional(sema, $1, $2); }
    | value '=' value               { $$ = check_assignment(sema, $1, $3, @2.first); }
    | value UPDATE value            { $$ = check_update(sema, $2.number, $1, $3, @2.first); }
    ;

sizeof: SIZEOF { sema->unevaluated++; } ;
and_guard: value "&&" { $$ = begin_guard(sema, EXPRESSION_LOGICAL_AND, $1, @2.first); } ;
or_guard: value "||" { $$ = begin_guard(sema, EXPRESSION_LOGICAL_OR, $1, @2.first); } ;
question: value '?' { $$ = begin_guard(sema, EXPRESSION_CONDITIONAL, $1, @2.first); } ;
colon: question optional_expression ':' { $$ = invert_guard(sema, $1, $2); } ;

argument_list
    : value { $$ = (ExpressionList){0}; vector_push(&sema->temporary, &$$, $1); }
    | argument_list ',' value       { $$ = $1; vector_push(&sema->temporary, &$$, $3); }
    ;

associations
    : association { $$ = (AssociationList){0}; vector_push(&sema->temporary, &$$, $1); }
    | associations ',' association  { $$ = $1; vector_push(&sema->temporary, &$$, $3); }
    ;

association
    : type_name ':' value           { $$ = (Association){$1->type, $3}; $3->begin = @1.first; }
    | DEFAULT ':' value             { $$ = (Association){NULL, $3}; $3->begin = @1.first; }
    ;

member_path
    : name { $$.first = $$.last = new_designator(sema, $1.name, NULL, NULL, @1.first); }
    | member_path designator        { $$ = (DesignatorList){$1.first, $1.last->next = $2}; }
    ;

/* Statements (C17 6.8), `parallel for`, OpenMP directives and inline assembly. */

%type <Statement *> block_start value_block_start block_statement label attributed_label body
      unlabelled plain parallel directive for_loop for_clause;
%type <StatementList> block_items labels;
%type <Expression *> condition for_condition;
%type <AssemblyQualifiers> assembly_qualifiers;
%type <AssemblyParts *> assembly assembly_section assembly_items;
%type <AssemblyItem *> assembly_item;

block_start: '{' { $$ = enter_scoped_statement(sema, STATEMENT_BLOCK, @1.first); } ;
value_block_start: '{' { $$ = begin_statement_expression(sema, @1.first); } ;

block_items
    : %empty                        { $$ = (StatementList){0}; }
    | block_items declaration       { $$ = $1; append_statements(&$$, $2); }
    | block_items block_statement   { $$ = $1; append_statements(&$$, single_statement($2)); }
    | block_items static_assertion
    | block_items LOCAL_LABEL local_labels semicolon
        { check_local_labels_come_first(sema, $1, @2.first); }
    | block_items error             { RECOVER(IN_BRACES); }
    ;

block_statement
    : unlabelled
    | attributed_label
    | STANDALONE_DIRECTIVE
        { $$ = finish_directive_statement(sema, begin_directive_statement(sema, $1), NULL); }
    ;

local_labels
    : name                          { declare_local_label(sema, $1); }
    | local_labels ',' name         { declare_local_label(sema, $3); }
    ;

label
    : name ':'                      { $$ = define_label(sema, $1); }
    | CASE value ':'                { $$ = check_case(sema, $2, NULL, @1.first); }
    | CASE value "..." value ':'    { $$ = check_case(sema, $2, $4, @1.first); }
    | DEFAULT ':'                   { $$ = check_default(sema, @1.first); }
    ;

attributed_label: label | attributes label { $$ = $2; } ;

/* A statement inside another is a scope of its own (C17 6.8.4p3). */
body
    : scope unlabelled              { close_scope(sema); LOOK_AGAIN(); $$ = $2; }
    | scope labels unlabelled
        { close_scope(sema); LOOK_AGAIN(); $$ = labelled_statement(sema, $2, $3); }
    ;

labels
    : attributed_label              { $$ = single_statement($1); }
    | labels attributed_label       { $$ = $1; append_statements(&$$, single_statement($2)); }
    ;

unlabelled
    : plain
    | attributes plain              { $$ = attributed_statement(sema, $1, $2); }
    ;

plain
    : ';'                           { $$ = new_statement(sema, STATEMENT_EMPTY, @1.first); }
    | expression semicolon          { $$ = check_expression_statement(sema, $1, @2.last); }
    | block_start block_items '}'   { $$ = finish_block(sema, $2, @3.first); }
    | if condition body %prec STOP  { $$ = finish_if(sema, $2, $3, NULL, @$.last); LOOK_AGAIN(); }
    | if condition body ELSE body   { $$ = finish_if(sema, $2, $3, $5, @$.last); LOOK_AGAIN(); }
    | switch '(' expression ')' { begin_switch_body(sema, $3); } body
        { $$ = finish_switch(sema, $6, @$.last); LOOK_AGAIN(); }
    | while condition { begin_body(sema); } body
        { $$ = finish_loop(sema, $2, $4, @$.last); LOOK_AGAIN(); }
    | do body { end_body(sema); } WHILE condition semicolon
        { $$ = finish_loop(sema, $5, $2, @$.last); }
    | for_loop
    | parallel for_loop             { $$ = finish_directive_statement(sema, $1, $2); }
    | directive body                { $$ = finish_directive_statement(sema, $1, $2); }
    | GOTO name semicolon           { $$ = check_goto(sema, $2, @1.first); }
    | GOTO '*' expression semicolon { $$ = check_computed_goto(sema, $3, @1.first); }
    | BREAK semicolon               { $$ = check_loop_exit(sema, STATEMENT_BREAK, @1.first); }
    | CONTINUE semicolon            { $$ = check_loop_exit(sema, STATEMENT_CONTINUE, @1.first); }
    | RETURN optional_expression semicolon { $$ = check_return(sema, $2, @1.first); }
    | ASM assembly_qualifiers '(' assembly ')' semicolon
        { $$ = finish_assembly_parts(sema, $4, $2, @1.first); }
    ;

if: IF { enter_statement(sema, STATEMENT_IF, @1.first); } ;
switch: SWITCH { enter_statement(sema, STATEMENT_SWITCH, @1.first); } ;
while: WHILE { enter_statement(sema, STATEMENT_WHILE, @1.first); } ;
do: DO { enter_statement(sema, STATEMENT_DO, @1.first); begin_body(sema); } ;
for: FOR { enter_scoped_statement(sema, STATEMENT_FOR, @1.first); } ;
parallel: PARALLEL { $$ = begin_parallel_statement(sema, STATEMENT_PARALLEL_FOR, @1.first); } ;
directive: PREFIX_DIRECTIVE { $$ = begin_directive_statement(sema, $1); } ;

condition: '(' expression ')' { $$ = check_condition(sema, $2); } ;

for_loop
    : for '(' for_clause for_condition ';' optional_expression ')'
        { set_for_clauses(sema, $3, $6); }
      body                          { $$ = finish_loop(sema, $4, $9, @$.last); LOOK_AGAIN(); }
    ;

for_clause
    : ';'                           { $$ = NULL; }
    | expression ';'                { $$ = check_expression_statement(sema, $1, @2.last); }
    | declarators ';'               { $$ = $1->statements.first; }
    ;

for_condition: %empty { $$ = NULL; } | expression { $$ = check_condition(sema, $1); } ;

/* ---- Inline assembly ---- */

assembly_qualifiers
    : %empty                        { $$ = (AssemblyQualifiers){0}; }
    | assembly_qualifiers QUALIFIER { $$ = add_assembly_qualifier(sema, $1, $2); }
    | assembly_qualifiers MODIFIER
    | assembly_qualifiers GOTO      { $$ = $1; $$.may_jump = true; }
    ;

assembly
    : string                        { $$ = begin_assembly_parts(sema, $1); }
    | assembly_section
    | assembly_items
    ;

assembly_section: assembly ':' { $$ = $1; $$->section++; } ;

assembly_items
    : assembly_section assembly_item { add_assembly_item(sema, $1, $2); }
    | assembly_items ',' assembly_item { add_assembly_item(sema, $1, $3); }
    ;

assembly_item
    : '[' name ']' string '(' expression ')'
        { $$ = new_assembly_item(sema, $2.name, $4, $6, @1.first); }
    | string '(' expression ')'     { $$ = new_assembly_item(sema, NULL, $1, $3, @1.first); }
    | string                        { $$ = new_assembly_item(sema, NULL, $1, NULL, @1.first); }
    | name                          { $$ = new_assembly_item(sema, $1.name, NULL, NULL, @1.first); }
    ;

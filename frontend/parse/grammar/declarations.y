/* Declarations, with their attributes and initializers (C17 6.7). */

%type <StatementList> declaration;
%type <Specifiers *> declarators declared file_specifiers file_declarators file_declared;
%type <Attribute *> optional_attributes attributes attribute_group standard_attributes
      attribute_list attribute attribute_opening attribute_head;
%type <Token> attribute_name;
%type <InitializerSyntax *> optional_initializer initializer braces designated;
%type <InitializerList> initializer_list;
%type <DesignatorList> designators;
%type <Designator *> designator index;

declaration
    : declarators semicolon         { $$ = $1->statements; }
    | specifiers semicolon          { check_empty_declaration(sema, $1); $$ = (StatementList){0}; }
    ;

declarators: declared optional_initializer { $$ = finish_declarator(sema, $1, $2); } ;

declared
    : specifiers full_declarator    { REFUSE_BODY($2); $$ = begin_declarator(sema, $1, $2); }
    | declarators ',' optional_attributes full_declarator
        { $$ = begin_declarator(sema, $1, with_attributes($4, $3)); }
    ;

/* At file scope C89 needs no specifiers at all. */
file_specifiers
    : specifiers
    | optional_attributes { $$ = finish_specifiers(sema, new_specifiers(sema, @1.last, $1)); }
    ;

file_declarators: file_declared optional_initializer { $$ = finish_declarator(sema, $1, $2); } ;

file_declared
    : file_specifiers full_declarator { $$ = begin_declarator(sema, $1, $2); }
    | file_declarators ',' optional_attributes full_declarator
        { $$ = begin_declarator(sema, $1, with_attributes($4, $3)); }
    ;

function_head
    : file_specifiers full_declarator
        { if (!begin_function_head(parser, $1, $2, yychar)) YYERROR; LOOK_AGAIN(); }
    ;

parameter_declarations: %empty | parameter_declarations declaration ;

static_assertion
    : STATIC_ASSERT '(' value ')' semicolon { check_static_assertion(sema, $3, NULL); }
    | STATIC_ASSERT '(' value ',' string ')' semicolon { check_static_assertion(sema, $3, $5); }
    ;

/* ---- Attributes ---- */

optional_attributes: %empty %prec STOP { $$ = NULL; } | attributes %prec STOP ;

attributes
    : attribute_group
    | attributes attribute_group    { $$ = join_attributes($1, $2); }
    ;

attribute_group
    : ATTRIBUTE '(' '(' attribute_list ')' ')' { $$ = $4; }
    | standard_attributes
    ;

standard_attributes: ATTRIBUTE_BRACKET '[' attribute_list ']' ']' { $$ = $3; } ;

attribute_list
    : attribute
    | attribute_list ',' attribute  { $$ = join_attributes($1, $3); }
    ;

attribute
    : %empty                        { $$ = NULL; }
    | attribute_head
    | attribute_opening ')'
    | attribute_opening argument_list ')' { $$ = $1; $$->arguments = $2; }
    | attribute_opening ATTRIBUTE_WORD ')' { $$ = $1; $$->word = $2.name; }
    | attribute_opening ATTRIBUTE_WORD ',' argument_list ')'
        { $$ = $1; $$->word = $2.name; $$->arguments = $4; }
    ;

attribute_opening: attribute_head '(' { $$ = $1; begin_attribute_arguments(parser, $1->name); } ;

attribute_head
    : attribute_name                { $$ = new_attribute(sema, $1); }
    | attribute_name ':' ':' attribute_name { $$ = new_prefixed_attribute(sema, $1, $4); }
    ;

attribute_name: name | QUALIFIER | MODIFIER ;

/* ---- Initializers ---- */

optional_initializer
    : %empty                        { $$ = NULL; }
    | '=' { begin_initializer(sema); } initializer { $$ = $3; }
    ;

initializer
    : value                         { $$ = new_initializer(sema, $1, NULL, @1.first); }
    | braces
    ;

braces
    : '{' '}'                       { $$ = new_initializer(sema, NULL, NULL, @1.first); }
    | '{' initializer_list list_end
        { $$ = new_initializer(sema, NULL, $2.first, @1.first); }
    ;

initializer_list
    : designated                    { $$ = (InitializerList){$1, $1}; }
    | initializer_list ',' designated { $$ = (InitializerList){$1.first, $1.last->next = $3}; }
    ;

designated
    : initializer
    | designators '=' initializer   { $$ = $3; $$->designators = $1.first; }
    | index initializer             { $$ = $2; $$->designators = $1; }
    | name ':' initializer
        { $$ = $3; $$->designators = new_designator(sema, $1.name, NULL, NULL, @1.first); }
    ;

designators
    : designator                    { $$ = (DesignatorList){$1, $1}; }
    | designators designator        { $$ = (DesignatorList){$1.first, $1.last->next = $2}; }
    ;

designator
    : '.' name                      { $$ = new_designator(sema, $2.name, NULL, NULL, @2.first); }
    | index
    ;

index
    : '[' expression ']'            { $$ = new_designator(sema, NULL, $2, NULL, @1.first); }
    | '[' value "..." value ']'     { $$ = new_designator(sema, NULL, $2, $4, @1.first); }
    ;

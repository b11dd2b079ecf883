/* Specifiers, tags and declarators: all that spells a type (C17 6.7.1 to 6.7.7). */

%type <Specifiers *> specifiers untyped typed member_declarators enum_type enum_words qualifiers
      array_qualifiers;
%type <Token> specifier_word;
%type <Expression *> alignment optional_value;
%type <NamedType *> named_type typeof;
%type <TypeName *> type_name;
%type <TagHead *> record_head members enum_head enum_body enumerators;
%type <Declarator *> member_declarator full_declarator declarator direct_declarator
      optional_abstract abstract_declarator direct_abstract_declarator brackets
      parameter_declarator;
%type <Attribute *> grouping;
%type <ParameterList *> parameters parameter_list identifier_list;

/* ---- Specifiers ---- */

specifiers
    : typed %prec STOP              { $$ = finish_specifiers(sema, $1); }
    | untyped %prec STOP            { $$ = finish_specifiers(sema, $1); }
    ;

/* Attributes alone are not yet specifiers: they may begin a statement or a declarator. */
untyped
    : specifier_word                { $$ = add_keyword(sema, START(@1), $1); }
    | attributes specifier_word     { $$ = add_keyword(sema, START_WITH($1, @2), $2); }
    | untyped specifier_word        { $$ = add_keyword(sema, $1, $2); }
    | alignment                     { $$ = add_alignment(sema, START(@1), $1); }
    | attributes alignment          { $$ = add_alignment(sema, START_WITH($1, @2), $2); }
    | untyped alignment             { $$ = add_alignment(sema, $1, $2); }
    | untyped attribute_group       { $$ = add_attributes($1, $2); }
    ;

typed
    : TYPE_WORD                     { $$ = add_type_word(sema, START(@1), $1); }
    | TYPEDEF_NAME                  { $$ = add_typedef_name(sema, START(@1), $1); }
    | named_type                    { $$ = add_named_type(sema, START(@1), $1); }
    | attributes TYPE_WORD          { $$ = add_type_word(sema, START_WITH($1, @2), $2); }
    | attributes TYPEDEF_NAME       { $$ = add_typedef_name(sema, START_WITH($1, @2), $2); }
    | attributes named_type         { $$ = add_named_type(sema, START_WITH($1, @2), $2); }
    | untyped TYPE_WORD             { $$ = add_type_word(sema, $1, $2); }
    | untyped TYPEDEF_NAME          { $$ = add_typedef_name(sema, $1, $2); }
    | untyped named_type            { $$ = add_named_type(sema, $1, $2); }
    | typed TYPE_WORD               { $$ = add_type_word(sema, $1, $2); }
    | typed named_type              { $$ = add_named_type(sema, $1, $2); }
    | typed specifier_word          { $$ = add_keyword(sema, $1, $2); }
    | typed alignment               { $$ = add_alignment(sema, $1, $2); }
    | typed attribute_group         { $$ = add_attributes($1, $2); }
    ;

specifier_word
    : STORAGE_CLASS                 { $$ = $1; $$.kind = SPECIFIER_STORAGE_CLASS; }
    | MODIFIER                      { $$ = $1; $$.kind = SPECIFIER_MODIFIER; }
    | QUALIFIER                     { $$ = $1; $$.kind = SPECIFIER_QUALIFIER; }
    ;

alignment
    : ALIGNAS '(' value ')'         { $$ = $3; }
    | ALIGNAS '(' type_name ')'     { $$ = check_alignof_type(sema, $3, @$); }
    ;

named_type
    : typeof
    | ATOMIC '(' type_name ')'      { $$ = atomic_specifier(sema, $3, @1.first); }
    | RECORD optional_attributes name { $$ = mention_tag(sema, new_tag_head(sema, $1, $2, &$3)); }
    | members '}' optional_attributes { $$ = finish_record(sema, $1, $3, @2.first); }
    | member_declarators '}' optional_attributes
        { warn_about_last_member(sema, @2.first);
          $$ = finish_record(sema, $1->record, $3, @2.first); }
    | ENUM optional_attributes name { $$ = mention_tag(sema, new_tag_head(sema, $1, $2, &$3)); }
    | enum_head ENUM_COLON enum_type { $$ = mention_tag(sema, fix_enum_type(sema, $1, $3)); }
    | enumerators list_end optional_attributes
        { $$ = finish_enum(sema, $1, $3, @2.last); }
    ;

typeof
    : TYPEOF '(' expression ')'
        { $$ = typeof_specifier(sema, check_typeof(sema, $3), $1.number, @1.first); }
    | TYPEOF '(' type_name ')'      { $$ = typeof_specifier(sema, $3, $1.number, @1.first); }
    ;

type_name: specifiers optional_abstract { $$ = check_type_name(sema, $1, $2); } ;

/* ---- Structs, unions and enums ---- */

record_head
    : RECORD optional_attributes    { $$ = new_tag_head(sema, $1, $2, NULL); }
    | RECORD optional_attributes name { $$ = new_tag_head(sema, $1, $2, &$3); }
    ;

members
    : record_head '{'               { $$ = begin_tag_body(sema, $1); }
    | member_declarators semicolon  { $$ = $1->record; }
    | members specifiers ';'        { add_anonymous_member(sema, $1, $2); }
    | members static_assertion
    | members ';'
    | members error                 { RECOVER(IN_BRACES); }
    ;

member_declarators
    : members specifiers member_declarator
        { REFUSE_BODY($3); $$ = $2; $$->record = $1; add_member(sema, $$, $3); }
    | member_declarators ',' optional_attributes member_declarator
        { add_member(sema, $1, with_attributes($4, $3)); }
    ;

member_declarator
    : declarator optional_attributes { $$ = with_attributes($1, $2); }
    | declarator ':' value optional_attributes { $$ = with_attributes($1, $4); $$->width = $3; }
    | ':' value optional_attributes
        { $$ = with_attributes(name_declarator(sema, NULL, @1.first), $3); $$->width = $2; }
    ;

enum_head
    : ENUM optional_attributes      { $$ = new_tag_head(sema, $1, $2, NULL); }
    | ENUM optional_attributes name { $$ = new_tag_head(sema, $1, $2, &$3); }
    ;

enum_type
    : enum_words %prec STOP         { $$ = finish_specifiers(sema, $1); }
    | TYPEDEF_NAME { $$ = finish_specifiers(sema, add_typedef_name(sema, START(@1), $1)); }
    | typeof { $$ = finish_specifiers(sema, add_named_type(sema, START(@1), $1)); }
    ;

enum_words
    : TYPE_WORD                     { $$ = add_type_word(sema, START(@1), $1); }
    | enum_words TYPE_WORD          { $$ = add_type_word(sema, $1, $2); }
    ;

enum_body
    : enum_head '{'                 { $$ = begin_tag_body(sema, $1); }
    | enum_head ENUM_COLON enum_type '{' { $$ = begin_tag_body(sema, fix_enum_type(sema, $1, $3)); }
    ;

enumerators
    : enum_body name optional_attributes optional_value
        { $$ = $1; add_enumerator(sema, $1->tag, $2, $3, $4); }
    | enumerators ',' name optional_attributes optional_value
        { $$ = $1; add_enumerator(sema, $1->tag, $3, $4, $5); }
    ;

optional_value: %empty { $$ = NULL; } | '=' value { $$ = $2; } ;
list_end: '}' | ',' '}' ;

/* ---- Declarators ---- */

full_declarator
    : declarator optional_attributes { $$ = with_attributes($1, $2); }
    | declarator ASM '(' string ')' optional_attributes
        { $$ = with_assembly_name(sema, with_attributes($1, $6), $4); }
    ;

declarator
    : direct_declarator %prec STOP  { $$ = $1; }
    | '*' qualifiers declarator     { $$ = pointer_declarator(sema, $2, $3, @1.first); }
    ;

/* Before it is known whether a parenthesis groups or starts parameters, it opens a scope. */
direct_declarator
    : name                          { $$ = name_declarator(sema, $1.name, @1.first); }
    | '(' scope grouping declarator ')' { dissolve_scope(sema); $$ = with_attributes($4, $3); }
    | direct_declarator brackets    { $$ = wrap_declarator(sema, $2, $1); }
    | direct_declarator '(' scope parameters ')'
        { $$ = function_declarator(sema, $1, $4, @2.first); }
    | direct_declarator '(' scope identifier_list ')'
        { $$ = function_declarator(sema, $1, $4, @2.first); }
    | direct_declarator standard_attributes { $$ = with_attributes($1, $2); }
    ;

grouping: %empty %prec STOP { $$ = NULL; } | attributes %prec STOP ;

optional_abstract: %empty { $$ = NULL; } | abstract_declarator ;

abstract_declarator
    : direct_abstract_declarator
    | '*' qualifiers %prec STOP     { $$ = pointer_declarator(sema, $2, NULL, @1.first); }
    | '*' qualifiers abstract_declarator { $$ = pointer_declarator(sema, $2, $3, @1.first); }
    ;

direct_abstract_declarator
    : '(' scope grouping abstract_declarator ')'
        { dissolve_scope(sema); $$ = with_attributes($4, $3); }
    | brackets                      { $$ = wrap_declarator(sema, $1, NULL); }
    | direct_abstract_declarator brackets { $$ = wrap_declarator(sema, $2, $1); }
    | '(' scope parameters ')'      { $$ = function_declarator(sema, NULL, $3, @1.first); }
    | direct_abstract_declarator '(' scope parameters ')'
        { $$ = function_declarator(sema, $1, $4, @2.first); }
    ;

brackets
    : '[' array_qualifiers ']'      { $$ = array_declarator(sema, $2, NULL, @1.first); }
    | '[' array_qualifiers value ']' { $$ = array_declarator(sema, $2, $3, @1.first); }
    | '[' array_qualifiers '*' ']'
        { $$ = array_declarator(sema, $2, NULL, @1.first); $$->is_star = true; }
    ;

qualifiers
    : %empty                        { $$ = NULL; }
    | qualifiers QUALIFIER          { $$ = $1 ?: START(@2); $$->qualifiers |= $2.number; }
    | qualifiers attribute_group    { $$ = add_attributes($1 ?: START(@2), $2); }
    ;

array_qualifiers
    : %empty                        { $$ = NULL; }
    | array_qualifiers attribute_group
    | array_qualifiers specifier_word { $$ = add_keyword(sema, $1 ?: START(@2), $2); }
    ;

parameters
    : %empty                        { $$ = new_parameter_list(sema); }
    | "..."                         { $$ = new_parameter_list(sema); $$->is_variadic = true; }
    | parameter_list
    | parameter_list ',' "..."      { $$ = $1; $$->is_variadic = true; }
    ;

parameter_list
    : specifiers parameter_declarator
        { $$ = add_parameter(sema, new_parameter_list(sema), $1, $2); }
    | parameter_list ',' specifiers parameter_declarator { $$ = add_parameter(sema, $1, $3, $4); }
    ;

parameter_declarator
    : %empty                        { $$ = NULL; }
    | declarator optional_attributes { $$ = with_attributes($1, $2); }
    | abstract_declarator optional_attributes { $$ = with_attributes($1, $2); }
    ;

identifier_list
    : IDENTIFIER { $$ = add_old_style_parameter(sema, new_parameter_list(sema), $1); }
    | identifier_list ',' IDENTIFIER { $$ = add_old_style_parameter(sema, $1, $3); }
    ;

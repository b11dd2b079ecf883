/* The translation unit (C17 6.9), what all parts share, and the hooks for syntax errors. */

%type <Token> name;
%type <TokenList *> string;

start
    : START_UNIT unit
    | START_EXPRESSION expression   { parser->expression = $2; }
    | START_TYPE type_name          { parser->type = $2->type; }
    ;

unit
    : %empty
    | unit external_declaration     { end_external_declaration(parser); }
    | unit error                    { RECOVER(AT_FILE_SCOPE); end_external_declaration(parser); }
    ;

external_declaration
    : file_declarators semicolon
    | specifiers semicolon          { check_empty_declaration(sema, $1); }
    | function_head parameter_declarations '{' { begin_function_body(sema, @3.first); }
      block_items '}'               { finish_function_body(sema, $5, @6.first); LOOK_AGAIN(); }
    | static_assertion
    | ASM '(' string ')' semicolon  { add_file_scope_assembly(sema, $3); }
    | STANDALONE_DIRECTIVE          { begin_directive(sema, NULL, $1); }
    | attributes ';'
    | ';'
    ;

semicolon
    : ';'
    | error                         { RECOVER(IN_BRACES); }
    ;

name: IDENTIFIER | TYPEDEF_NAME ;

string
    : STRING                        { $$ = append_token(sema, NULL, $1); }
    | string STRING                 { $$ = append_token(sema, $1, $2); }
    ;

scope: %empty { open_scope(sema); } ;

/* Error recovery undoes what the symbols that it discards have begun. */
%destructor { leave_statement(sema, @$.last); } if while do for switch parallel directive;
%destructor { close_scope(sema); } scope;
%destructor { parser->unclosed_braces++; } '{';
%destructor { parser->unclosed_braces--; } '}' list_end;
%destructor { parser->unclosed_parentheses++; } '(' '[' attribute_opening;
%destructor { parser->unclosed_parentheses--; } ')' ']';
%destructor { parser->unclosed_braces++; finish_enum(sema, $$, NULL, @$.last); }
    enum_body enumerators;
%destructor { doubt_name(sema, $$->name); } full_declarator declarator direct_declarator;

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

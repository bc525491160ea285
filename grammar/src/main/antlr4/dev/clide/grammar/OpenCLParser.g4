/*
 * OpenCL C 1.0 to 3.0, with the GNU and clang extensions that drivers accept.
 *
 * The input is one top-level declaration, already preprocessed, so there is no lexer grammar. The token stream tells
 * type names from other names, which leaves no need for predicates. Rules are left-factored: nearly every decision
 * takes one or two tokens, and all of them work in SLL mode.
 */
parser grammar OpenCLParser;

tokens {
    Identifier, TypeName, Number, CharLiteral, StringLiteral,

    TypeWord,   // void, int, unsigned, half...
    Qualifier,  // const, volatile, restrict, address spaces, access qualifiers
    Storage,    // typedef, static, inline, kernel, pipe...
    Measure,    // sizeof, _Alignof, vec_step
    Struct,     // struct, union
    Enum, Typeof, Attribute, Alignas, Asm, StaticAssert, Generic,
    If, Else, Switch, Case, Default, While, Do, For, Goto, Break, Continue, Return,

    LParen, RParen, LBracket, RBracket, LBrace, RBrace, Semi, Comma, Colon, Question, Dot, Arrow, Ellipsis,
    Assign, CompoundAssign, Increment, Decrement, Plus, Minus, Star, Slash, Percent, Shift, Relation, Equality,
    Ampersand, Caret, Bar, And, Or, Not, Tilde,

    EnumColon,   // the colon in `enum tag : uchar {`
    MembersOpen, // the brace after `struct tag` or `enum tag`
    TypeOpen,    // the parenthesis in `sizeof(type)`
    Body,        // stands for a function's body, which is parsed on its own
    Stray        // fits nowhere
}

// Entry points

head : external* EOF ;

body : block EOF ;

external : declaration | untyped | staticAssert | assembly | Semi ;

// Declarations

declaration : specifiers items? (Semi | Body) ;

// A definition without a return type, which the checker reports.
untyped : item Body ;

items : item (Comma attribute* item)* ;

item : declarator (Asm LParen StringLiteral+ RParen)? attribute* (Assign initializer)? ;

staticAssert : StaticAssert LParen expression (Comma StringLiteral+)? RParen Semi ;

specifiers : modifier+ type? | type ;

modifier : Qualifier | Storage | attribute | alignment ;

type : TypeWord (TypeWord | modifier)* | (TypeName | structure | enumeration | typeof) modifier* ;

structure : Struct attribute* (Identifier members? | members) ;

members : MembersOpen member* RBrace ;

member : specifiers (field (Comma attribute* field)*)? Semi | staticAssert | Semi ;

field : (declarator (Colon expression)? | Colon expression) attribute* ;

enumeration : Enum attribute* (Identifier (underlying? enumerators)? | underlying? enumerators) ;

underlying : EnumColon (name | TypeWord+) ;

enumerators : MembersOpen enumerator (Comma enumerator)* Comma? RBrace ;

enumerator : name attribute* (Assign expression)? ;

typeof : Typeof LParen (typeName | expressions) RParen ;

alignment : Alignas LParen argument RParen ;

attribute : Attribute LParen LParen attributeEntry? (Comma attributeEntry?)* RParen RParen ;

attributeEntry : (Identifier | TypeName | Qualifier | Storage) (LParen arguments? RParen)? ;

name : Identifier | TypeName ;

declarator : pointer* (name | LParen attribute* declarator RParen) (dimension | parameters)* ;

// In a parameter the name is optional, and in a type name there is none.
looseDeclarator : pointer* (name | LParen grouped RParen)? (dimension | parameters)* ;

// What tells `int (*p)` from the function type `int (T)`.
grouped : pointer looseDeclarator | (Identifier | LParen grouped RParen) (dimension | parameters)* ;

pointer : (Star | Caret) (Qualifier | attribute)* ;

dimension : LBracket (Qualifier | Storage)* expression? RBracket ;

parameters : LParen (parameter (Comma parameter)* (Comma Ellipsis)?)? RParen ;

parameter : specifiers looseDeclarator attribute* ;

typeName : specifiers looseDeclarator ;

initializer : expression | braces ;

braces : LBrace (element (Comma element)* Comma?)? RBrace ;

element : (designator+ Assign | Identifier Colon)? initializer ;

designator : Dot Identifier | LBracket expression (Ellipsis expression)? RBracket ;

// Statements

block : LBrace blockItem* RBrace ;

// A label is an item of its own, so that a declaration or the end of the block may follow it.
blockItem : label | declaration | staticAssert | statement ;

label : (name | Case expression (Ellipsis expression)? | Default) Colon ;

branch : label* statement ;

statement
    : attribute*
      ( block | ifStatement | switchStatement | whileStatement | doStatement | forStatement | jump | assembly
      | expressions Semi
      | Semi
      )
    ;

ifStatement : If condition branch (Else branch)? ;

switchStatement : Switch condition branch ;

whileStatement : While condition branch ;

doStatement : Do branch While condition Semi ;

forStatement : For forHeader branch ;

condition : LParen expressions RParen ;

forHeader : LParen (declaration | init=expressions? Semi) test=expressions? Semi step=expressions? RParen ;

jump : (Goto Identifier | Break | Continue | Return expressions?) Semi ;

assembly
    : Asm (Qualifier | Storage | Goto)* LParen StringLiteral+
      (Colon outputs=assemblyOperands? (Colon inputs=assemblyOperands? (Colon clobbers? (Colon arguments)?)?)?)?
      RParen Semi
    ;

assemblyOperands : assemblyOperand (Comma assemblyOperand)* ;

assemblyOperand : (LBracket name RBracket)? StringLiteral+ LParen expressions RParen ;

clobbers : StringLiteral+ (Comma StringLiteral+)* ;

// Expressions

expressions : expression (Comma expression)* ;

expression
    : operand
    | expression (Star | Slash | Percent) expression
    | expression (Plus | Minus) expression
    | expression Shift expression
    | expression Relation expression
    | expression Equality expression
    | expression Ampersand expression
    | expression Caret expression
    | expression Bar expression
    | expression And expression
    | expression Or expression
    | <assoc = right> expression Question expressions? Colon expression
    | <assoc = right> expression (Assign | CompoundAssign) expression
    ;

// `(float4)(a, b).x` parses as a cast here, and becomes a vector literal and a swizzle when it is lowered.
operand
    : (Identifier | Number | CharLiteral | StringLiteral+ | generic | blockLiteral) suffix*
    | LParen (typeName RParen (braces suffix* | operand) | (expressions | block) RParen suffix*)
    | (Increment | Decrement | Plus | Minus | Not | Tilde | Star | Ampersand) operand
    | Measure (TypeOpen typeName RParen (braces suffix*)? | operand)
    ;

suffix : LBracket expressions RBracket | LParen arguments? RParen | (Dot | Arrow) Identifier | Increment | Decrement ;

arguments : argument (Comma argument)* ;

// Built-ins such as __builtin_astype, and attributes such as vec_type_hint, take types.
argument : expression | typeName ;

generic : Generic LParen expression (Comma choice)+ RParen ;

choice : (typeName | Default) Colon expression ;

blockLiteral : Caret (typeName | parameters)? block ;

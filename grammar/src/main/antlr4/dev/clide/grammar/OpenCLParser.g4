parser grammar OpenCLParser; tokens { Identifier } unit : Identifier EOF ;

printf 'source = """\n%s\n"""\n' "$(cat saxpy.cl)" >host.py
printf 'const char *source = R"(\n%s\n)";\n' "$(cat saxpy.cl)" >host.cpp
cp .samples/python-1 fill.py

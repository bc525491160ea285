@echo off
rem Starts clide on Java 17 or later. Paths reach :try in a variable, since `call` would expand its arguments twice.
setlocal EnableExtensions DisableDelayedExpansion
set "CLIDE_HOME=%~dp0.."

rem The current folder is not searched: it belongs to the project being checked.
rem The host that `capture` starts does not inherit this, unless the user had set it.
if not defined NoDefaultCurrentDirectoryInExePath set "CLIDE_HOST_NoDefaultCurrentDirectoryInExePath=unset"
if not defined NoDefaultCurrentDirectoryInExePath set "NoDefaultCurrentDirectoryInExePath=1"
set "CLIDE_JAVA="
set "CLIDE_TRY=%CLIDE_HOME%\runtime\bin\java.exe"
call :try
set "CLIDE_TRY="
if defined JAVA_HOME set "CLIDE_TRY=%JAVA_HOME%\bin\java.exe"
call :try
for %%j in (java.exe) do set "CLIDE_TRY=%%~$PATH:j"
call :try
if defined CLIDE_JAVA goto run

echo clide: error: clide needs Java 17 or later, and none was found 1>&2
echo   install it with "winget install EclipseAdoptium.Temurin.21.JRE", set JAVA_HOME to it, 1>&2
echo   or use the clide package that has its own Java runtime 1>&2
exit /b 3

:run
rem Standard output belongs to results and to LSP, so the JVM's own words go to standard error.
set "CLIDE_FLAGS=-XX:+UseSerialGC -Xms32m -XX:-UsePerfData -Dfile.encoding=UTF-8"
set "CLIDE_FLAGS=%CLIDE_FLAGS% -XX:+DisplayVMOutputToStderr -Xlog:disable -Xlog:all=warning:stderr"
for %%c in (check lsp run) do if "%~1"=="%%c" set "CLIDE_FLAGS=%CLIDE_FLAGS% -XX:TieredStopAtLevel=1"
"%CLIDE_JAVA%" %CLIDE_FLAGS% %CLIDE_JAVA_OPTS% -jar "%CLIDE_HOME%\lib\clide.jar" %*
exit /b %ERRORLEVEL%

:try
if defined CLIDE_JAVA exit /b 0
if not defined CLIDE_TRY exit /b 0
if not exist "%CLIDE_TRY%" exit /b 0
set "CLIDE_RELEASE=%CLIDE_TRY:~0,-8%..\release"
set "CLIDE_MAJOR="
if exist "%CLIDE_RELEASE%" goto release
rem Some installers put a stand-in on the PATH, far from its runtime.
for /f "tokens=2,3 delims=.- " %%a in ('call "%CLIDE_TRY%" -version 2^>^&1') do if "%%a"=="version" set "CLIDE_MAJOR=%%b"
goto judge
:release
for /f "usebackq tokens=1,2 delims==.-" %%a in ("%CLIDE_RELEASE%") do if "%%a"=="JAVA_VERSION" set "CLIDE_MAJOR=%%b"
:judge
if not defined CLIDE_MAJOR exit /b 0
set CLIDE_MAJOR=%CLIDE_MAJOR:"=%
if %CLIDE_MAJOR% GEQ 17 set "CLIDE_JAVA=%CLIDE_TRY%"
exit /b 0

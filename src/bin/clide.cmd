@echo off
rem Starts clide on Java 17 or later.
setlocal
set "CLIDE_HOME=%~dp0.."

rem The current folder is not searched: it belongs to the project being checked.
set "NoDefaultCurrentDirectoryInExePath=1"
call :try "%CLIDE_HOME%\runtime\bin\java.exe" && goto run
if defined JAVA_HOME call :try "%JAVA_HOME%\bin\java.exe" && goto run
for %%j in (java.exe) do call :try "%%~$PATH:j" && goto run

echo clide: error: clide needs Java 17 or later, and none was found 1>&2
echo   install it with "winget install EclipseAdoptium.Temurin.21.JRE", set JAVA_HOME to it, 1>&2
echo   or use the clide package that has its own Java runtime 1>&2
exit /b 3

:run
set "CLIDE_COMPILER="
for %%c in (check lsp) do if "%~1"=="%%c" set "CLIDE_COMPILER=-XX:TieredStopAtLevel=1"
"%CLIDE_JAVA%" -XX:+UseSerialGC %CLIDE_COMPILER% -Xms32m -XX:-UsePerfData -XX:+DisplayVMOutputToStderr ^
  -Xlog:disable -Xlog:all=warning:stderr -Dfile.encoding=UTF-8 %CLIDE_JAVA_OPTS% ^
  -jar "%CLIDE_HOME%\lib\clide.jar" %*
exit /b %ERRORLEVEL%

:try
if not exist "%~1" exit /b 1
set "CLIDE_JAVA=%~1"
set "CLIDE_JAVA_MAJOR="
if exist "%~dp1..\release" (
  for /f "usebackq tokens=1,2 delims==." %%a in ("%~dp1..\release") do if "%%a"=="JAVA_VERSION" set "CLIDE_JAVA_MAJOR=%%b"
) else (
  for /f "tokens=3 delims=. " %%a in ('call "%~1" -version 2^>^&1 ^| findstr version') do set "CLIDE_JAVA_MAJOR=%%a"
)
if not defined CLIDE_JAVA_MAJOR exit /b 1
set CLIDE_JAVA_MAJOR=%CLIDE_JAVA_MAJOR:"=%
if %CLIDE_JAVA_MAJOR% LSS 17 exit /b 1
exit /b 0

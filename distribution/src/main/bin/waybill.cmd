@echo off
rem Runs the waybill command from an unpacked archive.
setlocal
for %%R in ("%~dp0..") do set "root=%%~fR"
set "java=java"
if defined JAVA_HOME set "java=%JAVA_HOME%\bin\java.exe"

rem A Java before 25 refuses these options.
"%java%" "@%root%\launcher\common.options" -version >nul 2>&1
if errorlevel 1 (
    echo waybill: cannot find Java 25 or later; install it, or set JAVA_HOME 1>&2
    exit /b 1
)

set "collector=-XX:+UseSerialGC"
set options="@%root%\launcher\command.options"
for %%C in (start try-group) do if "%~1"=="%%C" (
    set "collector=-XX:+UseParallelGC"
    set "options="
)
set | findstr /i /r /c:"^JAVA_OPTS=.*-XX:+Use[A-Z0-9]*GC\>" /c:"^J[A-Z_]*_OPTIONS=.*-XX:+Use[A-Z0-9]*GC\>" >nul && set "collector="

"%java%" "@%root%\launcher\common.options" %options% %collector% "-Dwaybill.home=%root%" %JAVA_OPTS% -cp "%root%\lib\*" dev.waybill.cli.Main %*
exit /b %errorlevel%

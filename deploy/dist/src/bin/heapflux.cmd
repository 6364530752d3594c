@echo off
rem Runs heapflux. JAVA_HOME picks the Java, and JAVA_OPTS is passed on. HEAPFLUX_CLASSPATH adds jars.
setlocal DisableDelayedExpansion
set "root=%~dp0.."
set "java=java.exe"
if defined JAVA_HOME set "java=%JAVA_HOME:"=%\bin\java.exe"
set "wanted=%~1"

setlocal EnableDelayedExpansion
set "own=x !JAVA_OPTS! !JAVA_TOOL_OPTIONS! !JDK_JAVA_OPTIONS!"
set "ownCollector="
for %%g in (Serial Parallel G1 Z Shenandoah) do if not "!own:+Use%%gGC=!"=="!own!" set "ownCollector=yes"
set "options="
for %%f in ("!root!\conf\*.options") do for /f "usebackq eol=# tokens=1,*" %%a in ("%%~f") do (
  set "commands=,%%a,"
  set "words=%%b"
  set "use="
  if "%%a"=="all" set "use=yes"
  if not "!commands:,%wanted%,=!"=="!commands!" set "use=yes"
  if defined ownCollector for %%g in (Serial Parallel G1 Z Shenandoah) do if not "!words:+Use%%gGC=!"=="!words!" set "use="
  if defined use set "options=!options! !words!"
)
endlocal & set "options=%options%"

if not defined HEAPFLUX_CLASSPATH goto alone
rem -jar would ignore the class path.
"%java%" %options% %JAVA_OPTS% --enable-native-access=ALL-UNNAMED -cp "%root%\heapflux.jar;%HEAPFLUX_CLASSPATH:"=%" io.heapflux.cli.Heapflux %*
exit /b %ERRORLEVEL%

:alone
"%java%" %options% %JAVA_OPTS% -jar "%root%\heapflux.jar" %*
exit /b %ERRORLEVEL%

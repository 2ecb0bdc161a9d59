@echo off
rem Starts the table from a checkout. The Windows package has a starter of its own.
title Julepe
setlocal
set FOUND=
for %%P in ("py -3.12" "py -3.13" "py -3.11" "py -3.14" "python") do call :try %%P
if not defined FOUND goto missing
%FOUND% "%~dp0bundle\checkout.py" start %*
if errorlevel 1 pause
exit /b

:try
if defined FOUND exit /b
%~1 -c "import sys; sys.exit(max(sys.version_info[:2], (3, 11)) != sys.version_info[:2])" >nul 2>nul
if %errorlevel%==0 set "FOUND=%~1"
exit /b

:missing
echo Hace falta Python 3.11 o posterior, de python.org; o usa el paquete para Windows, que lo trae todo.
echo This needs Python 3.11 or later, from python.org; or use the Windows package, which has everything.
pause
exit /b 2

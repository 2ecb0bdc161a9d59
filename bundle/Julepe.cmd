@echo off
title Julepe
if not exist "%~dp0python\python.exe" goto packed
set "PATH=%~dp0python\Library\bin;%PATH%"
"%~dp0python\python.exe" -I -m julepe start %*
if errorlevel 1 pause
exit /b

:packed
echo Primero hay que descomprimir el zip: clic derecho, "Extraer todo". Luego abre Julepe en la carpeta nueva.
echo Unpack the zip first: right click, "Extract All". Then open Julepe in the new folder.
pause
exit /b 2

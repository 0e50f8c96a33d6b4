@echo off
rem Double-click on Windows to run Luckdesk from this checkout.
setlocal
set "PYTHON=py -3"
%PYTHON% -c "" >nul 2>nul
if errorlevel 1 set "PYTHON=python"
%PYTHON% -c "" >nul 2>nul
if errorlevel 1 goto missing
%PYTHON% "%~dp0..\run.py" %*
set "STATUS=%ERRORLEVEL%"
if not "%STATUS%"=="0" pause
exit /b %STATUS%

:missing
echo Luckdesk needs Python 3.11 or later. Install it from python.org, then try again.
pause
exit /b 1

; Installs for one user, so it needs no administrator. packaging/build.py gives APP, ICON, TARGET
; and VERSION. Characters are kept elsewhere, and nothing here touches them.
Unicode true
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma

!include MUI2.nsh
!include FileFunc.nsh
!include LogicLib.nsh

!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Luckdesk"
!define FILE_TYPE "Luckdesk.Character"

Name "Luckdesk"
OutFile "${TARGET}"
InstallDir "$LOCALAPPDATA\Programs\Luckdesk"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" InstallLocation
BrandingText "Luckdesk ${VERSION}"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "$INSTDIR\luckdeskw.exe"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "Luckdesk will be removed. Your characters stay where they are."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Windows does not let a running program be opened for writing.
!macro WaitUntilClosed PROGRAM
  ${DoWhile} ${FileExists} "$INSTDIR\${PROGRAM}"
    ClearErrors
    FileOpen $0 "$INSTDIR\${PROGRAM}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${If} ${Cmd} `MessageBox MB_RETRYCANCEL "Close Luckdesk, then press Retry." /SD IDCANCEL IDCANCEL`
      Abort "Luckdesk is still open. Nothing was changed."
    ${EndIf}
  ${Loop}
!macroend

!macro RemoveApp
  !insertmacro WaitUntilClosed luckdeskw.exe
  !insertmacro WaitUntilClosed luckdesk.exe
  ${If} ${FileExists} "$INSTDIR\_internal\luckdesk\*"
    RMDir /r "$INSTDIR\_internal"
  ${EndIf}
  Delete "$INSTDIR\luckdeskw.exe"
  Delete "$INSTDIR\luckdesk.exe"
!macroend

Section
  !insertmacro RemoveApp ; An older version's libraries must not mix with these.
  SetOutPath "$INSTDIR"
  File /r "${APP}\*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\Luckdesk.lnk" "$INSTDIR\luckdeskw.exe"

  ; Windows goes by the last extension alone, so this offers Open With without claiming JSON.
  WriteRegStr HKCU "Software\Classes\${FILE_TYPE}" "" "Luckdesk character"
  WriteRegStr HKCU "Software\Classes\${FILE_TYPE}\shell\open\command" "" '"$INSTDIR\luckdeskw.exe" "%1"'
  WriteRegStr HKCU "Software\Classes\.json\OpenWithProgids" "${FILE_TYPE}" ""

  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName "Luckdesk"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "$INSTDIR\luckdeskw.exe"
  WriteRegStr HKCU "${UNINSTALL_KEY}" Publisher "The Luckdesk maintainers"
  WriteRegStr HKCU "${UNINSTALL_KEY}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
  ${GetSize} "$INSTDIR" "/S=0K" $0 $1 $2
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" EstimatedSize $0
SectionEnd

Section Uninstall
  !insertmacro RemoveApp
  Delete "$SMPROGRAMS\Luckdesk.lnk"
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  DeleteRegValue HKCU "Software\Classes\.json\OpenWithProgids" "${FILE_TYPE}"
  DeleteRegKey HKCU "Software\Classes\${FILE_TYPE}"
  DeleteRegKey HKCU "${UNINSTALL_KEY}"
SectionEnd

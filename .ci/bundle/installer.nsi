; Installs for one user, so that it needs no administrator. Their data is elsewhere, and stays.
Unicode true
; Where NSIS can, as Debian's does, since a Wine for 64 bits runs nothing else.
!if /FileExists "${NSISDIR}/Stubs/lzma_solid-amd64-unicode"
    Target amd64-unicode
!endif
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma

!include facts.nsh
!include LogicLib.nsh
!include MUI2.nsh

!define CLASSES "Software\Classes"
!define KIND "Lifepad.Pattern"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\Lifepad"

Name "Lifepad"
OutFile "${DOWNLOAD}-setup.exe"
InstallDir "$LOCALAPPDATA\Programs\Lifepad"
InstallDirRegKey HKCU "${LISTING}" "InstallLocation"
BrandingText "Lifepad ${VERSION}"

!define MUI_ICON "lifepad.ico"
!define MUI_UNICON "lifepad.ico"
!define MUI_FINISHPAGE_RUN "$INSTDIR\Lifepad.exe"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE "English"
!insertmacro MUI_LANGUAGE "SimpChinese"

LangString Pattern ${LANG_ENGLISH} "Life pattern"
LangString Pattern ${LANG_SIMPCHINESE} "生命游戏图案"
LangString CloseFirst ${LANG_ENGLISH} "Close Lifepad first."
LangString CloseFirst ${LANG_SIMPCHINESE} "请先关闭 Lifepad。"

; Only what was installed: people keep their own files in all sorts of places.
!macro RemoveProgram
    ${Do}
        Delete "$INSTDIR\Lifepad.exe"
        ${IfNot} ${FileExists} "$INSTDIR\Lifepad.exe"
            ${ExitDo}
        ${EndIf}
        MessageBox MB_RETRYCANCEL "$(CloseFirst)" /SD IDCANCEL IDRETRY +2
        Abort
    ${Loop}
    Delete "$INSTDIR\lifepad-cli.exe"
    Delete "$INSTDIR\NOTICES.txt"
    Delete "$INSTDIR\ucrtbase.dll"
    RMDir /r "$INSTDIR\_internal"
!macroend

!macro ForEachExtension action
    !insertmacro ${action} ".rle"
    !insertmacro ${action} ".mc"
    !insertmacro ${action} ".cells"
    System::Call 'shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)'
!macroend

!macro Claim extension
    ReadRegStr $0 HKCU "${CLASSES}\${extension}" ""
    ${If} $0 != "${KIND}"
        WriteRegStr HKCU "${LISTING}" "Before${extension}" $0
    ${EndIf}
    WriteRegStr HKCU "${CLASSES}\${extension}" "" "${KIND}"
    WriteRegStr HKCU "${CLASSES}\${extension}\OpenWithProgids" "${KIND}" ""
!macroend

!macro GiveBack extension
    ReadRegStr $0 HKCU "${CLASSES}\${extension}" ""
    ReadRegStr $1 HKCU "${LISTING}" "Before${extension}"
    ${If} $0 == "${KIND}"
        DeleteRegValue HKCU "${CLASSES}\${extension}" ""
        ${If} $1 != ""
            WriteRegStr HKCU "${CLASSES}\${extension}" "" $1
        ${EndIf}
    ${EndIf}
    DeleteRegValue HKCU "${CLASSES}\${extension}\OpenWithProgids" "${KIND}"
!macroend

Section
    ${If} ${FileExists} "$INSTDIR\Lifepad.exe"
        !insertmacro RemoveProgram
    ${EndIf}
    SetOutPath "$INSTDIR"
    File /r "dist\Lifepad\*"
    WriteUninstaller "$INSTDIR\Uninstall.exe"
    CreateShortcut /NoWorkingDir "$SMPROGRAMS\Lifepad.lnk" "$INSTDIR\Lifepad.exe"

    WriteRegStr HKCU "${CLASSES}\${KIND}" "" "$(Pattern)"
    WriteRegStr HKCU "${CLASSES}\${KIND}\DefaultIcon" "" "$INSTDIR\Lifepad.exe,0"
    WriteRegStr HKCU "${CLASSES}\${KIND}\shell\open\command" "" '"$INSTDIR\Lifepad.exe" "%1"'
    !insertmacro ForEachExtension Claim

    WriteRegStr HKCU "${LISTING}" "DisplayName" "Lifepad"
    WriteRegStr HKCU "${LISTING}" "DisplayVersion" "${VERSION}"
    WriteRegStr HKCU "${LISTING}" "DisplayIcon" "$INSTDIR\Lifepad.exe,0"
    WriteRegStr HKCU "${LISTING}" "InstallLocation" "$INSTDIR"
    WriteRegStr HKCU "${LISTING}" "UninstallString" '"$INSTDIR\Uninstall.exe"'
    WriteRegDWORD HKCU "${LISTING}" "NoModify" 1
    WriteRegDWORD HKCU "${LISTING}" "NoRepair" 1
SectionEnd

Section Uninstall
    !insertmacro RemoveProgram
    Delete "$INSTDIR\Uninstall.exe"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\Lifepad.lnk"
    !insertmacro ForEachExtension GiveBack
    DeleteRegKey HKCU "${CLASSES}\${KIND}"
    DeleteRegKey HKCU "${LISTING}"
SectionEnd

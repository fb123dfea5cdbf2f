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

; On Windows the second place is a view of the first. Wine reads only the second.
!macro InBothPlaces action
    !insertmacro ${action} HKCU "Software\Classes\"
    !insertmacro ${action} HKCR ""
    System::Call 'shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)'
!macroend

!macro ForEachExtension action root classes
    !insertmacro ${action} ${root} "${classes}.rle" "BeforeRle"
    !insertmacro ${action} ${root} "${classes}.mc" "BeforeMc"
    !insertmacro ${action} ${root} "${classes}.cells" "BeforeCells"
!macroend

!macro Claim root key before
    ReadRegStr $0 ${root} "${key}" ""
    ${If} $0 != "${KIND}"
        WriteRegStr HKCU "${LISTING}" "${before}" $0
    ${EndIf}
    WriteRegStr ${root} "${key}" "" "${KIND}"
    WriteRegStr ${root} "${key}\OpenWithProgids" "${KIND}" ""
!macroend

!macro GiveBack root key before
    ReadRegStr $0 ${root} "${key}" ""
    ReadRegStr $1 HKCU "${LISTING}" "${before}"
    ${If} $0 == "${KIND}"
        DeleteRegValue ${root} "${key}" ""
        ${If} $1 != ""
            WriteRegStr ${root} "${key}" "" $1
        ${EndIf}
    ${EndIf}
    DeleteRegValue ${root} "${key}\OpenWithProgids" "${KIND}"
!macroend

!macro Associate root classes
    WriteRegStr ${root} "${classes}${KIND}" "" "$(Pattern)"
    WriteRegStr ${root} "${classes}${KIND}\DefaultIcon" "" "$INSTDIR\Lifepad.exe,0"
    WriteRegStr ${root} "${classes}${KIND}\shell\open\command" "" '"$INSTDIR\Lifepad.exe" "%1"'
    !insertmacro ForEachExtension Claim ${root} "${classes}"
!macroend

!macro Dissociate root classes
    !insertmacro ForEachExtension GiveBack ${root} "${classes}"
    DeleteRegKey ${root} "${classes}${KIND}"
!macroend

Section
    ${If} ${FileExists} "$INSTDIR\Lifepad.exe"
        !insertmacro RemoveProgram
    ${EndIf}
    SetOutPath "$INSTDIR"
    File /r "dist\Lifepad\*"
    WriteUninstaller "$INSTDIR\Uninstall.exe"
    CreateShortcut /NoWorkingDir "$SMPROGRAMS\Lifepad.lnk" "$INSTDIR\Lifepad.exe"

    !insertmacro InBothPlaces Associate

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
    !insertmacro InBothPlaces Dissociate
    DeleteRegKey HKCU "${LISTING}"
SectionEnd

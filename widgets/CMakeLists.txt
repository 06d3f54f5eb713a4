# Of `operate` and `store`, the widgets use only plain values, which need no linking.
slotscope_library(widgets . LINKS diagnose plan Qt6::Widgets Qt6::Svg QCustomPlotQt6::QCustomPlotQt6)
set_target_properties(widgets PROPERTIES AUTOMOC ON)
target_precompile_headers(widgets PRIVATE ${slotscope_common_headers} <QtWidgets>)

file(GLOB resources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/themes/* ${PROJECT_SOURCE_DIR}/resources/icons/*)
qt_add_resources(widgets looks PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${resources})

find_path(BOOTSTRAP_ICONS_DIR speedometer2.svg PATHS /usr/share /usr/local/share
    PATH_SUFFIXES bootstrap-icons/svg REQUIRED)
set(icons arrow-left-right arrow-repeat arrow-right arrow-right-circle-fill bar-chart box-arrow-left box-arrow-right
    camera check-circle-fill circle circle-half clock cpu dash-circle download exclamation-triangle-fill folder2-open
    fullscreen grid-3x3-gap hdd-stack info-circle list-check lock-fill pause-fill play-fill search speedometer2
    unlock-fill wrench x-circle-fill zoom-in zoom-out clipboard diagram-3 hdd-network lightning-charge link-45deg
    plus-circle shuffle bell-slash clipboard2-pulse cone-striped files table clock-history
    key pencil plug sliders trash3 window-plus)
list(TRANSFORM icons REPLACE "(.+)" "${BOOTSTRAP_ICONS_DIR}/\\1.svg")
qt_add_resources(widgets bootstrap_icons PREFIX /icons BASE ${BOOTSTRAP_ICONS_DIR} FILES ${icons})

from ui.frame import frame

frame("")

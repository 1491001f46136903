extends SceneTree
## Compiles the scripts of the folders that are named, with this project's warnings as errors.


func _initialize() -> void:
	for folder: String in OS.get_cmdline_user_args():
		for file: String in DirAccess.get_files_at(folder):
			if file.ends_with(".gd"):
				load(folder.path_join(file))
	quit()

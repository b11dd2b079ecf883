subdir('include')

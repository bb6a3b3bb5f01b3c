def your_function(source, target):
    pass

"""`make mutate`: do the tests notice a small change to the code that matters most?"""

"""With fastmaze, Cython and setuptools installed: python setup.py build_ext --inplace"""

from Cython.Build import cythonize
from setuptools import setup

setup(name="patrol", ext_modules=cythonize("patrol.pyx", language_level=3))

"""Figures and reports. The program holds a copy of this folder, and runs it with any Python from
3.8 on that has matplotlib. So this folder must import nothing from the rest of the package."""

"""A figure is scales and layers. The page, the still picture and Plotly all draw from one."""

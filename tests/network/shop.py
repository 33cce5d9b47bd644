"""A taxonomy with definitions, small enough to work out by hand."""

SHOP = """id,parent,label,definition
1,,product,anything for sale
2,1,computer,a machine that calculates
3,2,laptop,a small computer with a battery
4,2,server,a computer in a rack
5,1,instrument,it makes music
6,5,violin,an instrument played with a bow
7,1,battery,a store of power
"""

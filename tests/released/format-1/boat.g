catalogue "Tests"
title "배-Zoë"
by "Cluefall"
copyright "©Cluefall"
license "CC0-1.0"
description "<&>"
#d
   0:.  #e0f0ff
   1:X  #000000
   r:r  #d03030
   g:g  #208020
: rows
1r
2r
1

1g 3 1g
: columns
1g
1r 1
2r 1 1
1
1g
: end

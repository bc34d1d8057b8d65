<?xml version="1.0" encoding="UTF-8"?>
<puzzleset>
<puzzle type="grid" defaultcolor="black" backgroundcolor="background">
<source>Tests</source>
<title>배-Zoë</title>
<author>Cluefall</author>
<copyright>©Cluefall</copyright>
<description>&lt;&amp;&gt;</description>
<color name="background" char=".">e0f0ff</color>
<color name="black" char="X">000000</color>
<color name="r" char="r">d03030</color>
<color name="g" char="g">208020</color>
<clues type="columns">
<line><count color="g">1</count></line>
<line><count color="r">1</count><count>1</count></line>
<line><count color="r">2</count><count>1</count><count>1</count></line>
<line><count>1</count></line>
<line><count color="g">1</count></line>
</clues>
<clues type="rows">
<line><count color="r">1</count></line>
<line><count color="r">2</count></line>
<line><count>1</count></line>
<line></line>
<line><count color="g">1</count><count>3</count><count color="g">1</count></line>
</clues>
<solution type="goal">
<image>
|..r..|
|.rr..|
|..X..|
|.....|
|gXXXg|
</image>
</solution>
<solution type="saved" id="givens">
<image>
|.????|
|?????|
|??X??|
|?????|
|?????|
</image>
</solution>
<note>License: CC0-1.0</note>
</puzzle>
</puzzleset>

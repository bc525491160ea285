mkdir include
echo "<kernel>:1:1: warning: this file has a long history" >report.txt

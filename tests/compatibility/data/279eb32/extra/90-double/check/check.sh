sh answer.sh "$1" > answer || exit
case $(cat answer) in
  $((2 * $1))) echo doubled ;;
  $((3 * $1))) echo "no [tripled]"; exit 1 ;;
  *) echo "no [wrong]"; exit 1 ;;
esac

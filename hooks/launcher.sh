# `curator init` writes this script, with the four settings above. The hosts run it as: sh hook.sh HOST EVENT
export CURATOR_HOME="${CURATOR_HOME:-$home}"
if [ -x "$python" ] && [ -f "$entry" ]; then
  exec "$python" -I -S "$entry" "$package" "$@"
fi
# curator was reinstalled elsewhere, or removed.
if command -v curator >/dev/null; then
  exec curator hook "$@"
fi
cat >/dev/null

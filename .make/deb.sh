#!/usr/bin/env bash
# Makes a Debian package of an installation staged in FOLDER/debian/pgname. Usage: deb.sh THAT_PATH
set -euo pipefail
umask 022
out=$(realpath "$BUILD")
cd "$1/../.."
root=debian/pgname
architecture=$(dpkg --print-architecture)

strip --strip-unneeded $root/usr/bin/* $root/usr/libexec/catcache_sim/workers/*/worker $root/usr/lib/*/*.so."$VERSION"
strip --strip-debug $root/usr/lib/*/*.a
gzip -9n $root/usr/share/man/man1/*.1
mkdir $root/DEBIAN
echo "activate-noawait ldconfig" >$root/DEBIAN/triggers
for library in "$root"/usr/lib/*/*.so; do
    echo "$(basename "$library" .so) $SONAME_VERSION pgname (>= $VERSION)"
done >$root/DEBIAN/shlibs

printf 'Source: pgname\n\nPackage: pgname\nArchitecture: any\n' >debian/control
depends=$(dpkg-shlibdeps -O $root/usr/bin/catcache_sim $root/usr/libexec/catcache_sim/workers/64/worker)
cat >$root/DEBIAN/control <<END
Package: pgname
Version: $VERSION
Architecture: $architecture
Maintainer: ${DEBFULLNAME:-libpgname maintainers} <${DEBEMAIL:-root@localhost}>
Installed-Size: $(du -sk $root/usr | cut -f1)
Depends: ${depends#shlibs:Depends=}
Recommends: gcc, libc6-dev
Suggests: valgrind
Section: database
Priority: optional
Description: PostgreSQL's NAME type as a library, and a catalog cache simulator
 libpgname has the NAME type at five sizes, with PostgreSQL's exact hashes and
 identifier rules. catcache_sim says what a NAMEDATALEN, a hash or a hash table
 costs in time and memory, and which of a database's names break.
END
package=$out/pgname_${VERSION}_$architecture.deb
dpkg-deb --root-owner-group --build $root "$package.new" >/dev/null
mv "$package.new" "$package"
echo "$package"

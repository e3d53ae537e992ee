#!/usr/bin/perl -0777 -pi
# Gives each type with serde's derives, in the files named, this library's and `like_serde`.
use strict;
use warnings;

my $attribute = qr/\#(\[(?:"(?:\\.|[^"\\])*"|[^][]|(?-1))*+\])/s;

# The line that ports an item with these attributes, under the condition that serde's derives have.
sub port {
    my ($attributes) = @_;
    my (%derives, $condition);
    $attributes =~ s{^\s*//.*}{}mg;
    while ($attributes =~ /\#\[\s*(?:cfg_attr\(([^#]*?),\s*)?derive\(([^()]*)\)/g) {
        my ($when, $list) = ($1, $2);
        $derives{'json_core::JsonMarshal'} = 1 if $list =~ /\bSerialize(_repr)?\b/;
        $derives{'json_core::JsonUnmarshal'} = 1 if $list =~ /\bDeserialize(_repr)?\b/;
        $condition //= $when if $list =~ /\b(Ser|Deser)ialize/;
    }
    my $derive = 'derive(' . join(', ', sort keys %derives) . ')';
    return '' unless %derives;
    return $condition ? "#[cfg_attr($condition, $derive, json(like_serde))] " : "#[$derive] #[json(like_serde)] ";
}

s{^[ \t]*$attribute(?:\s|//[^\n]*|$attribute)*}{my $found = $&; $found . port($found)}mge;

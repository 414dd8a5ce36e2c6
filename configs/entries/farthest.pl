# A bot in another language. It plays the card farthest from seven:
#
#     playout sevens contest 'exec:perl farthest.pl' random
#
# Each line of standard input is a JSON message; docs/bots.md lists them. Patterns are enough to read
# the little that this bot needs. Anything but a reply must go to standard error.
use strict;
use warnings;

$| = 1;    # A reply that waits in a buffer never arrives.

my %value = (A => 1, J => 11, Q => 12, K => 13, map { $_ => $_ } 2 .. 10);
sub distance { return abs($value{ substr($_[0], 0, -1) } - 7) }

while (my $message = <STDIN>) {
    if ($message =~ /"type":\s*"hello"/) {
        $value{A} = 14 if $message =~ /"ace":\s*"high"/;
        print qq({"protocol": 1}\n);
    }
    elsif ($message =~ /"playable":\s*\[(.*?)\]/) {
        my ($best, @others) = $1 =~ /"(\w+)"/g;
        for my $card (@others) {
            $best = $card if distance($card) > distance($best);
        }
        print qq({"play": "$best"}\n);
    }
}

"""What all practice shares: drawing problems, marking answers, and trying a reader's code."""

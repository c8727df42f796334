"""What all figures share: the style, sliders and decision regions."""

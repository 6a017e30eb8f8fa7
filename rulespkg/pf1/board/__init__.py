"""Where creatures stand: distance, reach, flanking and where a thrown flask lands."""

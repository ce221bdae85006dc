"""What a term does as x runs towards a point or an infinity."""
